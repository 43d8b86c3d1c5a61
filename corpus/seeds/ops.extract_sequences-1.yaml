format: 1
target: keras.ops.extract_sequences
call:
  x: {tensor: [8, 7]}
  sequence_length: 6
  sequence_stride: 4
