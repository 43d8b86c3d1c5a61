# On Keras 3.16.0, expect: backend-error on jax
# `train_on_batch` fails with `steps_per_execution`.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: labels, value: {tensor: [1], values: [1.0]}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out_2, call: dense_2, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out_2}}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}, steps_per_execution: 2}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: {ref: labels}}}
