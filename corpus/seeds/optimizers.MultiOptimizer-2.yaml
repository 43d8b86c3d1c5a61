format: 1
target: keras.optimizers.MultiOptimizer
init:
  optimizer_map: {object: keras.optimizers.OptimizerMap, init: {default_optimizer: {object: keras.optimizers.Nadam,
        init: {learning_rate: {object: keras.optimizers.schedules.CosineDecay, init: {initial_learning_rate: 0.26,
              decay_steps: 4, alpha: 0.81}}, use_ema: true, beta_1: {tensor: []}}}, optimizer_map: {dict: {
          "variable.*": {object: keras.optimizers.SGD, init: {learning_rate: 0.5, momentum: 0.5}}}}}}
prepare:
  build:
  - {tensor: [], fill: some_zeros}
  - {tensor: [4, 2, 3]}
call:
  grads:
  - {tensor: [], fill: signed}
  - {tensor: [4, 2, 3]}
then:
- grads:
  - {tensor: []}
  - {tensor: [4, 2, 3]}
- grads:
  - {tensor: [], fill: tiny}
  - {tensor: [4, 2, 3]}
