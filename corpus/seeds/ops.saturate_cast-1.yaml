format: 1
target: keras.ops.saturate_cast
call:
  x: {tensor: [5, 3], dtype: bool, fill: ones}
  dtype: uint8
