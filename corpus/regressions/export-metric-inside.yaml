# On Keras 3.16.0, expect: roundtrip on torch
# A metric inside a layer breaks a torch export.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out_2, call: dense_2, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out_2}, blocks: [{dict: {calls: {ref: dense_out_2},
          metric: true}}]}}
- {call: model.export, args: {filepath: {file: m.pt2}, x: {ref: x}, format: torch}}
