format: 1
target: keras.ops.in_top_k
call:
  targets: {tensor: [1, 5, 3, 2], dtype: int32, values: [2, 2, 1, 2, 0, 0, 2, 1, 2, 2, 1, 2, 0, 1, 1,
      2, 2, 1, 2, 0, 0, 2, 1, 2, 2, 1, 2, 0, 1, 1]}
  predictions: {tensor: [1, 5, 3, 4]}
  k: 1
