format: 1
target: keras.utils.to_categorical
call:
  x: {tensor: [3, 1, 2, 1, 1, 1], dtype: int32, values: [2, 4, 1, 2, 3, 4]}
  num_classes: 5
