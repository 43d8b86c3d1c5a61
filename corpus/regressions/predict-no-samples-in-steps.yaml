# On Keras 3.16.0, expect: leak on jax, numpy, tensorflow, torch
# `predict` on no samples with `steps` raises ZeroDivisionError.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_2_out}}}
- {call: model.predict, args: {x: {tensor: [0], values: []}, steps: 1}}
