# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# An H5 file with weights in bfloat16 does not load.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: ternary_dense, new: keras.layers.TernaryDense, args: {units: 1, dtype: bfloat16}}
- {let: ternary_dense_out, call: ternary_dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: ternary_dense_out}}}
- {call: model.save, args: {filepath: {file: model.h5}}}
- {call: keras.saving.load_model, args: {filepath: {file: model.h5}}}
