format: 1
target: keras.ops.full
call:
  shape: {tuple: [-1, 3]}
  fill_value: 0
