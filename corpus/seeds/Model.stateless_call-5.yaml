format: 2
steps:
- {let: x, value: {tensor: [5, 3, 4], static: [null, 3, 4]}}
- {let: dense, new: keras.layers.Dense, args: {units: 5, use_bias: false}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: add, new: keras.layers.Add}
- {let: add_out, call: add, args: {inputs: [{ref: dense_out}, {ref: dense_out}]}}
- {let: gru, new: keras.layers.GRU, args: {units: 3, reset_after: false}}
- {let: gru_out, call: gru, args: {sequences: {ref: dense_out}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_2: {ref: add_out}, out_1: {ref: gru_out}}},
    style: subclassed}}
- {call: model.stateless_call, args: {inputs: {ref: x}}}
