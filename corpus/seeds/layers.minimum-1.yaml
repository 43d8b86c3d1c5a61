format: 1
target: keras.layers.minimum
call:
  inputs:
  - {tensor: [2, 5, 1], keras_mask: {tensor: [2, 5], dtype: bool, fill: ones}}
