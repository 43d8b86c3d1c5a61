# On Keras 3.16.0, expect: compiled on jax
# Under jit, a small image is not resized.
format: 1
target: keras.layers.RandomCrop
init:
  height: 2
  width: 1
call:
  data: {tensor: [1, 1, 1, 1], values: [1.0], static: [null, 1, 1, 1]}
