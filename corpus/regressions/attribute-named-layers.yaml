# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# A sublayer in an attribute named `_layers` breaks its model.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}, style: subclassed, habits: {dict: {
        name: _layers}}}}
- {call: model.predict_on_batch, args: {x: {ref: x}}}
