format: 1
target: keras.layers.Subtract
call:
  inputs:
  - {tensor: [5, 4, 2, 3, 3], fill: large, static: [null, 4, 2, 3, 3], keras_mask: {tensor: [5, 4, 2,
        3], dtype: bool, static: [null, 4, 2, 3]}}
  - {tensor: [5, 4, 2, 3, 3], static: [null, 4, 2, 3, 3]}
chain:
- {object: keras.layers.EinsumDense, init: {equation: "...ab,bc->...ac", output_shape: {tuple: [null,
        1]}, bias_axes: c, lora_alpha: 3}}
