format: 1
target: keras.initializers.VarianceScaling
init:
  scale: 0.33
  mode: fan_out
  seed: {object: keras.random.SeedGenerator, init: {seed: 419193909}}
  input_axes: [-1]
call:
  shape: {tuple: [2]}
  dtype: float32
