format: 1
target: keras.layers.IntegerLookup
init:
  num_oov_indices: -1
  oov_token: -1
  vocabulary: [4, 2]
call:
  inputs: {tensor: [1, 2, 4], dtype: int64, values: [4, 6, 0, -1, 7, -1, 0, 4], static: [null, 2, 4]}
