format: 1
target: keras.layers.AutoContrast
init:
  value_range: 255
  dtype: float16
call:
  data: {tensor: [4, 5, 6, 3], fill: zeros}
  training: false
