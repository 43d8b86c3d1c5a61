format: 1
target: keras.utils.pad_sequences
call:
  sequences: [[71, 98, 78, 1], [78, 67, 39, 62], [30, 37]]
  maxlen: 2
  padding: pre
  truncating: post
  value: -1
