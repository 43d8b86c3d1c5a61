format: 1
target: keras.ops.nancumsum
call:
  x: {tensor: [5], values: [.nan, 2.568, -0.678, 1.593, -1.185], static: [null]}
  axis: null
