format: 1
target: keras.ops.argpartition
call:
  x: {tensor: [2, 5]}
  kth: {tuple: [-3, -2]}
  axis: 0
