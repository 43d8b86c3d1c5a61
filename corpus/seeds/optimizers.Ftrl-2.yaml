format: 1
target: keras.optimizers.Ftrl
init:
  initial_accumulator_value: -1.0
  l1_regularization_strength: 0.5
  gradient_accumulation_steps: 3
prepare:
  build:
  - {tensor: [1, 2, 4]}
  - {tensor: [5]}
  - {tensor: [2, 4, 3]}
call:
  grads:
  - {tensor: [1, 2, 4], fill: negative}
  - {tensor: [5]}
  - {tensor: [2, 4, 3]}
