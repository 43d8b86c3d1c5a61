format: 1
target: keras.ops.split
call:
  x: {tensor: [4, 3]}
  indices_or_sections: [1]
  axis: -1
