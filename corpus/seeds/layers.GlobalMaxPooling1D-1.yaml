format: 1
target: keras.layers.GlobalMaxPooling1D
init:
  data_format: channels_first
  keepdims: true
  dtype: float16
  trainable: false
call:
  inputs: {tensor: [5, 6, 4]}
