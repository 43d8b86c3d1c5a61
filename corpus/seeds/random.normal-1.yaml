format: 1
target: keras.random.normal
call:
  shape: {tuple: [4, 5, 4]}
  mean: 3.0
  stddev: 2.9
  dtype: float32
  seed: {object: keras.random.SeedGenerator, init: {seed: 2226720073}}
