format: 1
target: keras.layers.LayerNormalization
init:
  axis: {tuple: [-2]}
  scale: true
  beta_initializer: random_normal
call:
  inputs: {tensor: [3, 5, 2], fill: ties}
