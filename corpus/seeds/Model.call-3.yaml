format: 2
steps:
- {let: x, value: {tensor: [4, 3, 2], static: [null, 3, 2]}}
- {let: x_2, value: {tensor: [4, 3], dtype: bool, static: [null, 3]}}
- {let: x_3, value: {tensor: [4, 3], dtype: bool, static: [null, 3]}}
- {let: masking, new: keras.layers.Masking, args: {mask_value: 0}}
- {let: masking_out, call: masking, args: {inputs: {ref: x}}}
- {let: gru, new: keras.layers.GRU, args: {units: 1, recurrent_initializer: he_uniform, dropout: 0.8,
    seed: 8, return_sequences: true, go_backwards: false, unroll: false}}
- {let: gru_out, call: gru, args: {sequences: {ref: masking_out}, mask: {ref: x_2}}}
- {let: bidirectional, new: keras.layers.Bidirectional, args: {layer: {object: keras.layers.GRU, init: {
        units: 2, return_sequences: true}}, merge_mode: sum}}
- {let: bidirectional_out, call: bidirectional, args: {sequences: {ref: gru_out}, mask: {ref: x_3}}}
- {let: model, model: {inputs: [{ref: x}, {ref: x_2}, {ref: x_3}], outputs: {dict: {out_1: {ref: bidirectional_out}}}}}
- {call: model, args: {inputs: [{ref: x}, {ref: x_2}, {ref: x_3}], training: true}}
