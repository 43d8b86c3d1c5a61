# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# Sample weights that are keyed by name raise KeyError.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1, name: head_2}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: x}}}
- {let: dense_4, new: keras.layers.Dense, args: {units: 1, name: head_1}}
- {let: dense_4_out, call: dense_4, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [1], values: [1.0]}}
- {let: labels_2, value: {tensor: [1], values: [1.0]}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: dense_2_out}, {ref: dense_4_out}]}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}}}
- {let: weights, value: {tensor: [1], values: [1.0]}}
- {let: weights_2, value: {tensor: [1], values: [1.0]}}
- {call: model.test_on_batch, args: {x: {ref: x}, y: {dict: {head_2: {ref: labels}, head_1: {ref: labels_2}}},
    sample_weight: {dict: {head_2: {ref: weights}, head_1: {ref: weights_2}}}}}
