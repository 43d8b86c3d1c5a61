format: 1
target: keras.initializers.VarianceScaling
init:
  scale: 0.36
  mode: fan_sum
  distribution: uniform
  seed: 2147483647
  input_axes: [1, 2]
call:
  shape: {tuple: [5, 1, 4]}
  dtype: float16
