# On Keras 3.16.0, expect: roundtrip on jax, tensorflow, torch
# An H5 file cannot hold Adafactor's state.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: labels, value: {tensor: [1], values: [1.0]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.Adafactor}, loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: {ref: labels}}}
- {call: model.save, args: {filepath: {file: model.h5}}}
