# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# With a tuple of axes, the weights of an H5 file do not fit.
format: 2
steps:
- {let: x_2, value: {tensor: [1, 1, 1], values: [1.0]}}
- {let: layer_normalization, new: keras.layers.LayerNormalization, args: {axis: {tuple: [1, -1]}}}
- {let: layer_normalization_out, call: layer_normalization, args: {inputs: {ref: x_2}}}
- {let: model, model: {inputs: {ref: x_2}, outputs: {ref: layer_normalization_out}}}
- {call: model.save, args: {filepath: {file: model.h5}}}
- {call: keras.saving.load_model, args: {filepath: {file: model.h5}}}
