format: 1
target: keras.ops.get_item
call:
  x: {tensor: [2, 1, 1], values: [0.403, 1.842]}
  key: {tuple: [-1, null]}
