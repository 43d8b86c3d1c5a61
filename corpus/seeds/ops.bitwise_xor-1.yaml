format: 1
target: keras.ops.bitwise_xor
call:
  x: {tensor: [4, 3], dtype: int32}
  y: {tensor: [4, 3], dtype: uint8, fill: signed}
