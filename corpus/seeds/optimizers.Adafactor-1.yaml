format: 1
target: keras.optimizers.Adafactor
init:
  learning_rate: 0.9
  beta_2_decay: -0.44
  clipnorm: 0.1
  clipvalue: 1.1
  global_clipnorm: 1.5
prepare:
  build:
  - {tensor: [4, 5, 2]}
  - {tensor: [5, 4], fill: large}
call:
  grads:
  - {tensor: [4, 5, 2], fill: ones}
  - {tensor: [5, 4]}
