# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# A `Lambda` that uses `keras.ops` raises NameError in a copy.
format: 2
steps:
- {let: x, value: {tensor: [1], values: [1.0]}}
- {let: tanh, call: keras.ops.tanh, args: {x: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: tanh}, blocks: [{dict: {calls: {ref: tanh}, made: outside}},
      {dict: {calls: {ref: tanh}, as: lambda}}]}}
- {call: keras.models.clone_model, args: {model: {ref: model}}}
