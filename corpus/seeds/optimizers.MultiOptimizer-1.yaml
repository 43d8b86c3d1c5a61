format: 1
target: keras.optimizers.MultiOptimizer
init:
  optimizer_map: {object: keras.optimizers.OptimizerMap, init: {default_optimizer: {object: keras.optimizers.AdamW,
        init: {learning_rate: 0.35, weight_decay: 0.0, gradient_accumulation_steps: 3, beta_1: 0.66, beta_2: 0.67,
          amsgrad: true}}}}
  loss_scale_factor: 6.8
prepare:
  build:
  - {tensor: []}
call:
  grads:
  - {tensor: []}
then:
- grads:
  - {tensor: [], fill: ties}
- grads:
  - {tensor: []}
- grads:
  - {tensor: []}
- grads:
  - {tensor: [], fill: signed}
- grads:
  - {tensor: [], fill: signed}
