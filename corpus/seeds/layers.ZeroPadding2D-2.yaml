format: 1
target: keras.layers.ZeroPadding2D
init:
  padding: 1
  dtype: float32
call:
  inputs: {tensor: [3, 6, 2, 1], fill: signed, static: [null, 6, 2, 1]}
train:
  loss: {object: keras.losses.MeanSquaredError, init: {reduction: sum_over_batch_size}}
  optimizer: {object: keras.optimizers.SGD}
  y: {tensor: [3, 8, 4, 1]}
  batch_size: 2
