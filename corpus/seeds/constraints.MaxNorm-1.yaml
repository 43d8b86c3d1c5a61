format: 1
target: keras.constraints.MaxNorm
init:
  max_value: 3.0
  axis: {tuple: [0]}
call:
  w: {tensor: [2], dtype: float16, static: [null]}
