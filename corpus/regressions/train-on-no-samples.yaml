# On Keras 3.16.0, expect: leak on jax, torch
# `train_on_batch` on no samples dies in the backend.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_3, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_3_out, call: dense_3, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_3_out}}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.train_on_batch, args: {x: {tensor: [0], values: []}, y: {tensor: [0], values: []}}}
