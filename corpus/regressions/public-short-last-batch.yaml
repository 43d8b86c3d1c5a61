# On Keras 3.16.0, expect: nothing
# A loss that split each batch into microbatches died on the short last one. The test uses a fixture.
format: 1
target: keras.layers.Dense
init: {units: 1}
call:
  inputs: {tensor: [4, 2], static: [null, 2]}
train:
  loss: {object: keras.losses.MeanSquaredError}
  y: {tensor: [4, 1]}
  optimizer: {object: keras.optimizers.SGD}
  batch_size: 3
