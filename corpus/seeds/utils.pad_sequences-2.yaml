format: 1
target: keras.utils.pad_sequences
call:
  sequences: [[62, 26, 89, 55, 37], [41, 91, 46, 39], [], [20]]
  truncating: same
