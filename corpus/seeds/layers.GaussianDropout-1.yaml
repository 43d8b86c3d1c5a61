format: 1
target: keras.layers.GaussianDropout
init:
  rate: 0.0
  seed: 0
  trainable: false
call:
  inputs: {tensor: [2, 3, 1], dtype: bfloat16, fill: ties, keras_mask: {tensor: [2, 3], dtype: bool}}
  training: false
