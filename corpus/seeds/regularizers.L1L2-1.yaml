format: 1
target: keras.regularizers.L1L2
init:
  l1: 0.0
  l2: 2.0
call:
  x: {tensor: [5], dtype: float16, fill: zeros}
