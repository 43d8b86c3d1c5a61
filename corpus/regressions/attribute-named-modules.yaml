# On Keras 3.16.0, expect: backend-error on torch
# A sublayer in an attribute named `modules` breaks its model.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0], static: [null, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}, blocks: [{dict: {calls: {ref: dense_out},
          name: modules}}]}}
- {call: model.get_weights}
