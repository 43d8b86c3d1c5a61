format: 1
target: keras.ops.array_split
call:
  x: {tensor: [1, 2, 3], fill: large}
  indices_or_sections: 0
  axis: -2
