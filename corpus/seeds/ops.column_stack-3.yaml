format: 1
target: keras.ops.column_stack
call:
  xs:
  - {tensor: [5, 4, 2], fill: infinite, static: [null, null, null]}
  - {tensor: [5, 3, 2], dtype: uint8, fill: tiny, static: [null, null, null]}
