# On Keras 3.16.0, expect: backend-error on jax, tensorflow, torch
# One loss for two outputs refuses a weight for each.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: x}}}
- {let: dense_3, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_3_out, call: dense_3, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [1], values: [1.0]}}
- {let: labels_2, value: {tensor: [1], values: [1.0]}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: dense_2_out}, {ref: dense_3_out}]}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}, loss_weights: [1.0, 1.0]}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}]}}
