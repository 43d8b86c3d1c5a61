format: 1
target: keras.ops.convert_to_tensor
call:
  x: {tensor: [1, 2, 3, 1]}
  dtype: int32
  sparse: false
