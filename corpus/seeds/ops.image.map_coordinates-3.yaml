format: 1
target: keras.ops.image.map_coordinates
call:
  inputs: {tensor: [3, 3], dtype: float16}
  coordinates: {tensor: [5, 4], dtype: float16, fill: zeros}
  order: 1
  fill_mode: wrap
  fill_value: 2
