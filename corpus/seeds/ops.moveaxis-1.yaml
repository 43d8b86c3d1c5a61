format: 1
target: keras.ops.moveaxis
call:
  x: {tensor: [4, 2], fill: tiny}
  source: {tuple: [-1]}
  destination: {tuple: [-1]}
