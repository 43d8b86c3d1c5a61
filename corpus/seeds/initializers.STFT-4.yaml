format: 1
target: keras.initializers.STFT
init:
  window: [1.0, 0.79, 1.0, 0.91, 0.33, 0.63, 0.53, 1.0]
  periodic: true
call:
  shape: {tuple: [7, 1, 4]}
