format: 1
target: keras.initializers.STFT
init:
  side: both
call:
  shape: {tuple: [8, 1, 6]}
