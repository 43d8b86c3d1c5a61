format: 1
target: keras.initializers.LecunUniform
init:
  seed: 1
  input_axes: null
  output_axes: null
call:
  shape: {tuple: []}
  dtype: bfloat16
