format: 1
target: keras.ops.column_stack
call:
  xs:
  - {tensor: [4]}
  - {tensor: [4], dtype: int64, fill: large}
  - {tensor: [4, 4]}
