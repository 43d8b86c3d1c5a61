# On Keras 3.16.0, expect: wrong-value on jax, tensorflow, torch
# A subclassed model whose `call` has no `training` is trained in inference mode.
format: 2
steps:
- {let: x, value: {tensor: [7, 1], static: [null, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: batch_normalization, new: keras.layers.BatchNormalization, args: {momentum: 0.5}}
- {let: batch_normalization_out, call: batch_normalization, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [7, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: batch_normalization_out}, style: subclassed}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: {ref: labels}}}
