format: 1
target: keras.initializers.TruncatedNormal
init:
  mean: 1.7
  seed: {object: keras.random.SeedGenerator, init: {seed: 4}}
call:
  shape: {tuple: [3, 5, 4, 2]}
  dtype: float32
