format: 1
target: keras.layers.ZeroPadding2D
init:
  padding: {tuple: [{tuple: [2, 0]}, {tuple: [0, 1]}, {tuple: [2, 0]}]}
  dtype: mixed_float16
call:
  inputs: {tensor: [1, 6, 2, 1], static: [null, null, null, 1]}
