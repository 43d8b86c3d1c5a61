format: 1
target: keras.ops.clip
call:
  x: {tensor: [2]}
  x_min: {tensor: [2], values: [-3.32, -2.29]}
  x_max: 2.5
