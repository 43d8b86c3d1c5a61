format: 1
target: keras.ops.saturate_cast
call:
  x: {tensor: [4, 3, 2, 5, 1], dtype: bfloat16}
  dtype: uint8
