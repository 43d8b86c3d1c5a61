format: 1
target: keras.layers.RepeatVector
init:
  n: 3
call:
  inputs: {tensor: [4, 1], dtype: int8, fill: zeros}
