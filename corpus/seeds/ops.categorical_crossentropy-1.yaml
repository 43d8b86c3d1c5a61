format: 1
target: keras.ops.categorical_crossentropy
call:
  target: {tensor: [1], values: [1.0], static: [null]}
  output: {tensor: [1], values: [1.0], static: [null]}
