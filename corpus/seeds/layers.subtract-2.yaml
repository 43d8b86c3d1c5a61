format: 1
target: keras.layers.subtract
call:
  inputs:
  - {tensor: [3, 4], dtype: float16, keras_mask: {tensor: [3], dtype: bool, fill: zeros}}
  - {tensor: [3, 4], dtype: float16, keras_mask: {tensor: [3], dtype: bool, fill: zeros}}
