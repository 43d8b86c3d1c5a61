format: 1
target: keras.utils.pad_sequences
call:
  sequences: [[20, 7, 18, 27, 41], [84], [16, 37, 79, 19, 22], [45, 15, 44]]
  padding: same
