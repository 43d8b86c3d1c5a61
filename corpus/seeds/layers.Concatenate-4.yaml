format: 1
target: keras.layers.Concatenate
init:
  axis: 0
call:
  inputs:
  - {tensor: [4, 1, 3, 5], dtype: float16, keras_mask: {tensor: [4, 1, 3], dtype: bool}}
  - {tensor: [2, 1, 3, 5], dtype: float16, fill: ones}
