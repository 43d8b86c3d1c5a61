format: 1
target: keras.random.shuffle
call:
  x: {tensor: [2, 5, 3], dtype: int16, fill: ones, static: [null, null, null]}
  axis: 1
  seed: {object: keras.random.SeedGenerator, init: {seed: 7}}
