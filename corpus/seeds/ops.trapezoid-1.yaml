format: 1
target: keras.ops.trapezoid
call:
  y: {tensor: [1], dtype: bfloat16, fill: ties}
  x: {tensor: [], dtype: bfloat16}
  dx: 0.5
  axis: -1
