format: 1
target: keras.layers.RandomShear
init:
  x_factor: {tuple: [0.22, 0.17, 0.22]}
call:
  data: {tensor: [2, 3, 1, 4], dtype: float16}
