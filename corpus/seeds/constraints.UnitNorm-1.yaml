format: 1
target: keras.constraints.UnitNorm
init:
  axis: 0
call:
  w: {tensor: [2, 4]}
