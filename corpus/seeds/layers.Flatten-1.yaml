format: 1
target: keras.layers.Flatten
init:
  dtype: float16
call:
  inputs: {tensor: [3, 1]}
