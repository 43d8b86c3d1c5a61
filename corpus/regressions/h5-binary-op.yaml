# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# An op of two inputs is loaded from H5 as the layer of that name.
format: 2
steps:
- {let: x, value: {tensor: [1], values: [1.0]}}
- {let: x_2, value: {tensor: [1], values: [1.0]}}
- {let: subtract, call: keras.ops.subtract, args: {x1: {ref: x}, x2: {ref: x_2}}}
- {let: model, model: {inputs: {dict: {in_2: {ref: x}, in_1: {ref: x_2}}}, outputs: {ref: subtract}}}
- {call: model.save, args: {filepath: {file: model.h5}}}
- {call: keras.saving.load_model, args: {filepath: {file: model.h5}}}
