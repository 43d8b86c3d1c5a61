format: 1
target: keras.utils.pad_sequences
call:
  sequences: [[64, 40, 56, 63]]
  padding: post
  truncating: pre
  value: -1
