format: 1
target: keras.initializers.STFT
init:
  side: real
  window: hamming
  scaling: power
call:
  shape: {tuple: [8, 1, 2]}
  dtype: float32
