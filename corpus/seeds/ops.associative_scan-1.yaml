format: 1
target: keras.ops.associative_scan
call:
  f: {function: keras.ops.multiply}
  elems: {tensor: [1, 4, 6]}
  reverse: true
  axis: -1
