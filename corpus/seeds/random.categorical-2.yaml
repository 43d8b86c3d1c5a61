format: 1
target: keras.random.categorical
call:
  logits: {tensor: [2, 1, 3]}
  num_samples: 3
