# On Keras 3.16.0, expect: wrong-value on jax, tensorflow, torch
# `steps_per_execution` takes more batches than `steps_per_epoch`.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], static: [null, 1]}}
- {let: labels, value: {tensor: [1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}, steps_per_execution: 3}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: labels}, epochs: 4, source: generator}}
