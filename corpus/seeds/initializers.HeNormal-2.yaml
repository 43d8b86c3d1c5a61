format: 1
target: keras.initializers.HeNormal
init:
  seed: 8
  input_axes: [-1, -2]
call:
  shape: {tuple: [3, 2]}
  dtype: bfloat16
