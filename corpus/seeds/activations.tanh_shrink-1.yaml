format: 1
target: keras.activations.tanh_shrink
call:
  x: {tensor: [4, 5, 2], dtype: float16}
