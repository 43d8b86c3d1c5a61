format: 1
target: keras.ops.convert_to_tensor
call:
  x: {tensor: [2, 4, 5], dtype: int32, fill: some_zeros}
  ragged: false
