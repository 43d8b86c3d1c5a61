format: 1
target: keras.initializers.STFT
init:
  scaling: spectrum
call:
  shape: {tuple: [7, 1, 4]}
then:
- shape: {tuple: [7, 1, 4]}
