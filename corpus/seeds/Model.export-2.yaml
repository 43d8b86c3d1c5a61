format: 2
steps:
- {let: x, value: {tensor: [4, 5], fill: ties, static: [null, 5]}}
- {let: permute, new: keras.layers.Permute, args: {dims: {tuple: [1]}}}
- {let: permute_out, call: permute, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: permute_out}}}}}
- {call: model, args: {inputs: {ref: x}}}
- {call: model.export, args: {filepath: {file: m.pt2}, x: {tensor: [3, 5], fill: ties}, format: torch}}
