format: 1
target: keras.initializers.VarianceScaling
init:
  scale: 0.1
  mode: fan_in
  distribution: untruncated_normal
  seed: 4
  input_axes: [0]
  output_axes: [0]
call:
  shape: {tuple: [5]}
