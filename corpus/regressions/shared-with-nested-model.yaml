# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# A model that shares a layer with a nested model does not load.
format: 2
steps:
- {let: x_2, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_5, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_5_out, call: dense_5, args: {inputs: {ref: x_2}}}
- {let: dense_5_out_2, call: dense_5, args: {inputs: {ref: dense_5_out}}}
- {let: model, model: {inputs: {ref: x_2}, outputs: {ref: dense_5_out_2}, blocks: [{dict: {calls: {ref: dense_5_out_2},
          as: functional}}]}}
- {call: model.save, args: {filepath: {file: model.keras}}}
- {call: keras.saving.load_model, args: {filepath: {file: model.keras}}}
