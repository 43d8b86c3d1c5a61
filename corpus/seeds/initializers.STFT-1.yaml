format: 1
target: keras.initializers.STFT
init:
  side: imag
  window: [0.47, 1.0, 0.36]
  periodic: false
call:
  shape: {tuple: [3, 1, 6]}
then:
- shape: {tuple: [3, 1, 6]}
