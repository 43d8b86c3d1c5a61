format: 1
target: keras.ops.image.map_coordinates
call:
  inputs: {tensor: [2, 3], fill: halves}
  coordinates: {tensor: [2, 2]}
  order: 0
  fill_mode: edge
