format: 1
target: keras.ops.image.map_coordinates
call:
  inputs: {tensor: [2], static: [null]}
  coordinates: {tensor: [1, 2], fill: some_zeros}
  order: {tuple: [0]}
