format: 1
target: keras.ops.dstack
call:
  xs:
  - {tensor: [7], dtype: float16, fill: some_zeros}
  - {tensor: [5], fill: nan}
  - {tensor: [5], dtype: float16, fill: large}
