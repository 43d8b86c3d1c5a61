format: 1
target: keras.utils.to_categorical
call:
  x: [5]
  num_classes: 6
