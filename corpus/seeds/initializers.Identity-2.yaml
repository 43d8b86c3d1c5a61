format: 1
target: keras.initializers.Identity
init:
  gain: -0.92
call:
  shape: {tuple: [1, 4, 1]}
