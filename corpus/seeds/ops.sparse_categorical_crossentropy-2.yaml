format: 1
target: keras.ops.sparse_categorical_crossentropy
call:
  target: {tensor: [2], dtype: int64, values: [2, 2]}
  output: {tensor: [3], values: [0.0, 0.0, 1.0]}
