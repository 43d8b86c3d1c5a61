format: 1
target: keras.initializers.GlorotNormal
init:
  seed: {object: keras.random.SeedGenerator, init: {seed: 3}}
  input_axes: null
call:
  shape: {tuple: []}
  dtype: float16
