# On Keras 3.16.0, expect: crash on tensorflow
# `fft_length=0` aborts the process.
format: 1
target: keras.ops.rfft
call:
  x: {tensor: [1], values: [1.0]}
  fft_length: 0
