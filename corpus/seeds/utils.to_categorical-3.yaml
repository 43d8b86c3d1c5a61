format: 1
target: keras.utils.to_categorical
call:
  x: [0, 5, 0, 3, 2]
