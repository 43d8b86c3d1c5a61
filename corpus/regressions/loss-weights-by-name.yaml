# On Keras 3.16.0, expect: wrong-value on jax, tensorflow, torch
# `loss_weights` that are keyed by name go to the wrong outputs.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1, name: head_2}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: x}}}
- {let: dense_4, new: keras.layers.Dense, args: {units: 1, name: head_1}}
- {let: dense_4_out, call: dense_4, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [], values: [1.0]}}
- {let: labels_2, value: {tensor: [], values: [1.0]}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: dense_2_out}, {ref: dense_4_out}]}}
- {call: model.compile, args: {loss: [{object: keras.losses.LogCosh}, {object: keras.losses.MeanSquaredError}],
    loss_weights: {dict: {head_2: 1.0, head_1: 2.0}}}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: {dict: {head_2: {ref: labels}, head_1: {ref: labels_2}}}}}
