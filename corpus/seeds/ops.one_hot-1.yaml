format: 1
target: keras.ops.one_hot
call:
  x: {tensor: [2, 1, 5, 3], dtype: int32, values: [1, 1, 1, 0, 0, 0, 1, 0, 1, 2, 2, 2, 2, 2, 0, 1, 1,
      1, 0, 0, 0, 1, 0, 1, 2, 2, 2, 2, 2, 0]}
  num_classes: 3
  axis: 3
  dtype: uint8
