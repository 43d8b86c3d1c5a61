format: 1
target: keras.constraints.MinMaxNorm
init:
  min_value: 0.75
  max_value: 2.6
  rate: 1.0
  axis: {tuple: [0, 1]}
call:
  w: {tensor: [1, 3], static: [null, null]}
