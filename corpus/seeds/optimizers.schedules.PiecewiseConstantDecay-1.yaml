format: 1
target: keras.optimizers.schedules.PiecewiseConstantDecay
init:
  boundaries: [6, 7]
  values: [0.11, 0.63, 0.15, 0.11]
call:
  step: {tensor: [], dtype: int64, values: [5]}
