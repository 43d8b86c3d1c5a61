format: 1
target: keras.random.categorical
call:
  logits: {tensor: [2, 2], dtype: bfloat16, fill: ones, static: [null, 2]}
  num_samples: 4
  dtype: int64
