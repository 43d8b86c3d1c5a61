format: 1
target: keras.random.truncated_normal
call:
  shape: {tuple: [4, 1, 4, 2]}
  mean: -3.0
  stddev: 1.6
  dtype: bfloat16
  seed: 3
