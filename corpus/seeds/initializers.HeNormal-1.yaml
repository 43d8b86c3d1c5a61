format: 1
target: keras.initializers.HeNormal
init:
  seed: 0.5
call:
  shape: [1, 2, 5, 1]
