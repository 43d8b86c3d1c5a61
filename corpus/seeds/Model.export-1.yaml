format: 2
steps:
- {let: x, value: {tensor: [5, 3, 4, 2], static: [null, 3, 4, 2]}}
- {let: x_2, value: {tensor: [5, 4, 3], static: [null, 4, 3]}}
- {let: dot, call: keras.layers.dot, args: {inputs: [{ref: x}, {ref: x_2}], axes: {tuple: [1, -1]}}}
- {let: model, model: {inputs: [{ref: x}, {ref: x_2}], outputs: {dict: {out_1: {ref: dot}}}}}
- {call: model, args: {inputs: [{ref: x}, {ref: x_2}]}}
- {call: model.export, args: {filepath: {file: m.pt2}, x: [{tensor: [4, 3, 4, 2]}, {tensor: [4, 4, 3]}],
    format: torch}}
