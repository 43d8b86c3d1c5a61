format: 1
target: keras.layers.IntegerLookup
init:
  max_tokens: 7
  num_oov_indices: 3
  mask_token: 3
  vocabulary: null
prepare:
  adapt: {tensor: [3, 5], dtype: int64, values: [6, 3, 1, 2, 7, 1, 7, 6, 7, 4, 1, 4, 1, 1, 4]}
call:
  inputs: {tensor: [2, 2, 3], dtype: int64, fill: zeros, static: [null, 2, 3]}
chain:
- {object: keras.layers.Permute, init: {dims: {tuple: [2, 1]}}}
- {object: keras.layers.ZeroPadding1D, init: {padding: 1}}
- {object: keras.layers.GlobalMaxPooling1D, init: {keepdims: false}}
train:
  loss: {object: keras.losses.SquaredHinge, init: {dtype: bfloat16}}
  metrics:
  - {object: keras.metrics.LogCoshError}
  optimizer: {object: keras.optimizers.SGD}
  y: {tensor: [2, 2], values: [1.0, 0.0, 1.0, 0.0]}
  batch_size: 2
