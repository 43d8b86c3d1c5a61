# On Keras 3.16.0, expect: backend-error on jax
# `test_on_batch` fails with `steps_per_execution`.
format: 2
steps:
- {let: x, value: {tensor: [4, 1], static: [null, 1]}}
- {let: labels, value: {tensor: [4, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}, steps_per_execution: 3}}
- {call: model.predict_on_batch, args: {x: {ref: x}}}
- {call: model.test_on_batch, args: {x: {ref: x}, y: {ref: labels}}}
