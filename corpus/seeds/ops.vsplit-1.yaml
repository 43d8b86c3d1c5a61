format: 1
target: keras.ops.vsplit
call:
  x: {tensor: [5, 6], static: [null, 6]}
  indices_or_sections: -1
