format: 1
target: keras.random.gamma
call:
  shape: {tuple: [4, 1]}
  alpha: 4.2
  seed: 7
