format: 1
target: keras.ops.categorical_crossentropy
call:
  target: {tensor: [2, 1], values: [1.0, 1.0]}
  output: {tensor: [1], values: [1.0], static: [null]}
