format: 1
target: keras.ops.less_equal
call:
  x1: {tensor: [5]}
  x2: {tensor: [5], fill: signed}
