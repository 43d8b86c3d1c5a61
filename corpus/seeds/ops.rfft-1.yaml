format: 1
target: keras.ops.rfft
call:
  x: {tensor: [7, 8], fill: tiny, static: [null, 8]}
  fft_length: 3
