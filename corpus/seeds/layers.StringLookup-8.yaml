format: 1
target: keras.layers.StringLookup
init:
  num_oov_indices: 1
  vocabulary: null
  invert: false
  output_mode: tf_idf
  salt: null
prepare:
  adapt: {tensor: [3, 5], dtype: string, static: [3, null]}
call:
  inputs: {tensor: [4, 3], dtype: string, static: [null, 3]}
