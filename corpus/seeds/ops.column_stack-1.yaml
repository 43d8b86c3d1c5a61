format: 1
target: keras.ops.column_stack
call:
  xs:
  - {tensor: [1, 4, 2, 2], dtype: uint8}
  - {tensor: [1, 3, 2], dtype: int16}
