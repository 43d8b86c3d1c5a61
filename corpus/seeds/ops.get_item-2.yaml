format: 1
target: keras.ops.get_item
call:
  x: {tensor: [1, 6], values: [0.403, 0.403, 0.403, 0.403, 0.403, 0.403]}
  key: {tuple: [0, 0, 0]}
