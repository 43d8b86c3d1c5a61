format: 1
target: keras.random.randint
call:
  shape: {tuple: []}
  minval: 3
  maxval: 81
  dtype: float32
  seed: 4294967295
