format: 1
target: keras.layers.Activation
init:
  activation: selu
  activity_regularizer: l2
call:
  inputs: {tensor: [2, 1, 2], fill: ones, keras_mask: {tensor: [2, 1], dtype: bool, fill: zeros}}
