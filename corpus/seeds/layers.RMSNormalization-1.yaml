format: 1
target: keras.layers.RMSNormalization
init:
  axis: {tuple: [-1]}
  epsilon: 0.064
call:
  x: {tensor: [4, 5, 2], dtype: float16, static: [null, null, 2]}
