format: 1
target: keras.ops.multi_hot
call:
  inputs: {tensor: [2, 2], dtype: int32, values: [0, 1, 0, 1]}
  num_classes: 0
  axis: 1
  dtype: uint8
