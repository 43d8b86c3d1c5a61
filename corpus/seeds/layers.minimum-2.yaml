format: 1
target: keras.layers.minimum
call:
  inputs:
  - {tensor: [3, 3], dtype: float16, fill: large, keras_mask: {tensor: [3], dtype: bool, fill: ones}}
  - {tensor: [3, 3], dtype: float16}
  - {tensor: [3, 3], dtype: float16, keras_mask: {tensor: [3], dtype: bool}}
  - {tensor: [3, 3], dtype: float16}
