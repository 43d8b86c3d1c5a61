format: 1
target: keras.ops.arange
call:
  start: {tuple: [0]}
  stop: 0.5
