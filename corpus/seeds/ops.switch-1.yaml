format: 1
target: keras.ops.switch
call:
  index: 3
  branches:
  - {function: keras.ops.sin}
  - {function: keras.ops.square}
  - {function: keras.ops.relu}
  operands:
  - {tensor: [2, 4, 5, 4, 1], dtype: float16}
