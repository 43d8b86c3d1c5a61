# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# A Sequential model rebuilt from its config cannot be called.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0], static: [null, 1]}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out_2, call: dense_2, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out_2}, style: sequential}}
- {let: again, call: keras.Model.from_config, args: {model: {ref: model}}}
- {call: again, args: {inputs: {ref: x}}}
