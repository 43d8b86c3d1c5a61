format: 1
target: keras.layers.GlobalMaxPooling3D
init:
  data_format: channels_first
  keepdims: false
call:
  inputs: {tensor: [3, 3, 4, 3, 1]}
