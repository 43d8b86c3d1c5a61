format: 1
target: keras.initializers.LecunNormal
init:
  seed: 4
  input_axes: [-3, 0]
  output_axes: [-1]
call:
  shape: [4, 5, 5, 4]
