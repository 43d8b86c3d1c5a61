# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# `from_config` takes the graph out of the config that it is given.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}}}
- {call: keras.Model.from_config, args: {model: {ref: model}, twice: true}}
