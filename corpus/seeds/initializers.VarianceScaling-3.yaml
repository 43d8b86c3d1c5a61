format: 1
target: keras.initializers.VarianceScaling
init:
  scale: 1.5
  mode: fan_avg
  distribution: beta
  seed: 1
  input_axes: null
call:
  shape: {tuple: []}
  dtype: float16
