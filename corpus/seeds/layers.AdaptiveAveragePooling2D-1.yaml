format: 1
target: keras.layers.AdaptiveAveragePooling2D
init:
  output_size: 1
  data_format: channels_first
call:
  inputs: {tensor: [6, 3, 5, 1], static: [null, 3, 5, 1]}
chain:
- {object: keras.layers.EinsumDense, init: {equation: "...b,bcd->...cd", output_shape: {tuple: [3, 1]},
    bias_axes: dc, kernel_regularizer: {object: keras.regularizers.L1L2, init: {l1: 0.1}}, dtype: float16}}
- {object: keras.layers.Permute, init: {dims: {tuple: [3, 4, 2, 1]}}}
- {object: keras.layers.Masking, init: {mask_value: -1.5}}
