format: 1
target: keras.utils.pad_sequences
call:
  sequences: [[31], [86, 12, 68, 90], []]
  dtype: float16
  padding: pre
