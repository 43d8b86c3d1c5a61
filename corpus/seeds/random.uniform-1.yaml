format: 1
target: keras.random.uniform
call:
  shape: {tuple: [2, 3, 5]}
  dtype: int32
  seed: {object: keras.random.SeedGenerator, init: {seed: 1}}
