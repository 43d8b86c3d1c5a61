format: 1
target: keras.ops.tensordot
call:
  x1: {tensor: [4, 2, 4, 3], fill: ones}
  x2: {tensor: [4, 2], dtype: bfloat16}
  axes: [[0, 1], [0, 1]]
