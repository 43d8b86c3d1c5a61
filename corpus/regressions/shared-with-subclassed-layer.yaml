# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# A model that shares a layer with a subclassed one does not load.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_4, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_4_out, call: dense_4, args: {inputs: {ref: x}}}
- {let: dense_4_out_2, call: dense_4, args: {inputs: {ref: dense_4_out}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_4_out_2}, blocks: [{dict: {calls: {ref: dense_4_out}}}]}}
- {call: model.save, args: {filepath: {file: model.keras}}}
- {call: keras.saving.load_model, args: {filepath: {file: model.keras}}}
