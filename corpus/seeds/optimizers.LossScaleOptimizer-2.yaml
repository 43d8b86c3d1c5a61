format: 1
target: keras.optimizers.LossScaleOptimizer
init:
  inner_optimizer: {object: keras.optimizers.Adagrad, init: {learning_rate: 0.72, use_ema: true}}
  initial_scale: 8.0
prepare:
  build:
  - {tensor: [4, 5, 1, 3]}
  - {tensor: [4, 3]}
  - {tensor: [4, 2, 1]}
call:
  grads:
  - {tensor: [4, 5, 1, 3]}
  - {tensor: [4, 3]}
  - {tensor: [4, 2, 1], fill: negative}
