format: 1
target: keras.layers.RandomTranslation
init:
  height_factor: {tuple: [-0.85, 0.45]}
  width_factor: {tuple: [0.085, -0.9, 0.085]}
  fill_mode: constant
  seed: 5
call:
  data: {tensor: [3, 2, 5], fill: negative}
