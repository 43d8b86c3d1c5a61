format: 1
target: keras.layers.StringLookup
init:
  vocabulary: []
  salt: null
call:
  inputs: {tensor: [5, 2, 4, 3, 3], dtype: string}
