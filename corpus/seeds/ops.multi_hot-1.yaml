format: 1
target: keras.ops.multi_hot
call:
  inputs: {tensor: [2], dtype: uint8, values: [2, 2]}
  num_classes: 5
  dtype: float16
