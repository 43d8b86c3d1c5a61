# On Keras 3.16.0, expect: roundtrip on torch
# An activity regularizer fixes the batch size of a torch export.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: repeat_vector, new: keras.layers.RepeatVector, args: {n: 1, activity_regularizer: l2}}
- {let: repeat_vector_out, call: repeat_vector, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: repeat_vector_out}}}
- {call: model.export, args: {filepath: {file: m.pt2}, x: {tensor: [1, 1], values: [1.0]}, format: torch}}
