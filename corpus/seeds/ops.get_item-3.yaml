format: 1
target: keras.ops.get_item
call:
  x: {tensor: [4, 3, 2]}
  key: -5
