format: 1
target: keras.layers.Cropping3D
init:
  cropping: 0
  dtype: mixed_float16
call:
  inputs: {tensor: [5, 1, 5, 3, 3], dtype: int8, static: [null, null, null, null, 3]}
