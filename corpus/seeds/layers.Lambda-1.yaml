format: 1
target: keras.layers.Lambda
init: {function: {function: keras.ops.square}, output_shape: {tuple: [2, 5]}, arguments: {dict: {}}, dtype: float32}
call:
  inputs: {tensor: [5, 2, 5], static: [null, 2, 5]}
