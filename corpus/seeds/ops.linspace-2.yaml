format: 1
target: keras.ops.linspace
call:
  start: {tensor: [3, 2, 1]}
  stop: 0.92
  num: 3
  endpoint: false
  retstep: true
