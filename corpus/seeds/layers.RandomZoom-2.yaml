format: 1
target: keras.layers.RandomZoom
init:
  height_factor: 0.3
  dtype: mixed_bfloat16
call:
  data: {tensor: [6, 3, 4], dtype: uint8, fill: ones}
