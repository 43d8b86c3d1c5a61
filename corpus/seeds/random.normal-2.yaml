format: 1
target: keras.random.normal
call:
  shape: {tuple: []}
  mean: -2.0
  dtype: float16
  seed: 0.5
