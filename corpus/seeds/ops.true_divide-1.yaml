format: 1
target: keras.ops.true_divide
call:
  x1: {tensor: [5, 2, 5]}
  x2: {tensor: [5, 2, 5], dtype: int64, fill: halves}
