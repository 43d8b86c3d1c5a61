format: 1
target: keras.ops.vsplit
call:
  x: {tensor: [4], fill: ties}
  indices_or_sections: 4
