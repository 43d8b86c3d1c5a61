format: 1
target: keras.activations.sparse_sigmoid
call:
  x: {tensor: [2, 3], dtype: bfloat16, static: [null, null]}
