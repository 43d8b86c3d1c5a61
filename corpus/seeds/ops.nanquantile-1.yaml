format: 1
target: keras.ops.nanquantile
call:
  x: {tensor: [2, 5]}
  q: [0.17, 0.68]
  axis: {tuple: [1]}
