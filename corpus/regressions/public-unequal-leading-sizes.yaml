# On Keras 3.16.0, expect: nothing
# After an upgrade, train_on_batch refused inputs of leading sizes 10 and 1. The test uses a fixture.
format: 1
target: keras.layers.Add
call:
  inputs: [{tensor: [10, 2], static: [null, 2]}, {tensor: [1, 2], static: [null, 2]}]
chain:
  - {object: keras.layers.Dense, init: {units: 1}}
train:
  loss: {object: keras.losses.MeanSquaredError}
  y: {tensor: [10, 1]}
  optimizer: {object: keras.optimizers.SGD}
