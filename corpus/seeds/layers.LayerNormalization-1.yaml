format: 1
target: keras.layers.LayerNormalization
init:
  axis: {tuple: [2, -3]}
  center: true
  scale: true
call:
  inputs: {tensor: [2, 3, 3, 2, 4]}
