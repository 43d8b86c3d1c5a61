format: 1
target: keras.random.randint
call:
  shape: {tuple: [5, 1]}
  minval: 9
  maxval: 40
