format: 1
target: keras.ops.array_split
call:
  x: {tensor: [1, 2, 3], fill: large, static: [1, null, null]}
  indices_or_sections: 5
  axis: -2
