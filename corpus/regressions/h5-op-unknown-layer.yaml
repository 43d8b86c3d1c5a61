# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# A model with an op saves to H5 and does not load.
format: 2
steps:
- {let: x, value: {tensor: [1], values: [1.0]}}
- {let: sigmoid, call: keras.ops.sigmoid, args: {x: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: sigmoid}}}
- {call: model.save, args: {filepath: {file: model.h5}}}
- {call: keras.saving.load_model, args: {filepath: {file: model.h5}}}
