format: 2
steps:
- {let: x, value: {tensor: [4, 2, 5], fill: negative, static: [null, 2, 5]}}
- {let: x_2, value: {tensor: [4, 2], dtype: bool, static: [null, 2]}}
- {let: masking, new: keras.layers.Masking, args: {mask_value: 1.0}}
- {let: masking_out, call: masking, args: {inputs: {ref: x}}}
- {let: softmax, call: keras.ops.softmax, args: {x: {ref: masking_out}}}
- {let: time_distributed, new: keras.layers.TimeDistributed, args: {layer: {object: keras.layers.Dense,
      init: {units: 1, activation: relu}}}}
- {let: time_distributed_out, call: time_distributed, args: {inputs: {ref: softmax}, mask: {ref: x_2}}}
- {let: bidirectional, new: keras.layers.Bidirectional, args: {layer: {object: keras.layers.GRU, init: {
        units: 4, return_sequences: true, return_state: false, unroll: true}}}}
- {let: bidirectional_out, call: bidirectional, args: {sequences: {ref: time_distributed_out}}}
- {let: permute, new: keras.layers.Permute, args: {dims: {tuple: [1, 2]}}}
- {let: permute_out, call: permute, args: {inputs: {ref: bidirectional_out}}}
- {let: model, model: {inputs: {dict: {in_2: {ref: x}, in_1: {ref: x_2}}}, outputs: {dict: {out_1: {ref: permute_out}}},
    optional: {ref: x_2}}}
- {call: model.summary}
- {call: model.predict, args: {x: {dict: {in_2: {ref: x}, in_1: null}}}}
