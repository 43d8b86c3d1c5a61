format: 1
target: keras.layers.TimeDistributed
init:
  layer: dense
call:
  inputs: {tensor: [3, 5, 1, 2], dtype: float16, fill: negative}
  training: false
  mask: {tensor: [3, 5], dtype: bool}
