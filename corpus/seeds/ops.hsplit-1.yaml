format: 1
target: keras.ops.hsplit
call:
  x: {tensor: [2, 1, 6], fill: signed, static: [2, null, null]}
  indices_or_sections: {tuple: [0, 1]}
