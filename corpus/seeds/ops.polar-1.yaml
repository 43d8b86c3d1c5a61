format: 1
target: keras.ops.polar
call:
  abs_: {tensor: [3, 5, 3], static: [null, null, null]}
  angle: {tensor: [3, 5, 3], fill: zeros, static: [null, null, null]}
