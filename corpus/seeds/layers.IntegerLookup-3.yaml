format: 1
target: keras.layers.IntegerLookup
init:
  max_tokens: 6
  vocabulary: null
  invert: false
  output_mode: count
  pad_to_max_tokens: true
  trainable: false
prepare:
  adapt: {tensor: [3, 1], dtype: int64, values: [6, 2, 7]}
call:
  inputs: {tensor: [2, 3, 1], dtype: int64, fill: ties}
  training: false
