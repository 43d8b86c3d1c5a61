format: 2
steps:
- {let: x, value: {tensor: [4, 3, 2], fill: signed, static: [null, 3, 2]}}
- {let: dense, new: keras.layers.Dense, args: {units: 5}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: cropping1d, new: keras.layers.Cropping1D, args: {cropping: {tuple: [0, 2]}}}
- {let: cropping1d_out, call: cropping1d, args: {inputs: {ref: dense_out}}}
- {let: simple_rnn, new: keras.layers.SimpleRNN, args: {units: 4, dropout: 0.19, return_sequences: false,
    stateful: false, unroll: false, seed: 7}}
- {let: simple_rnn_out, call: simple_rnn, args: {sequences: {ref: cropping1d_out}}}
- {let: unit_normalization, new: keras.layers.UnitNormalization, args: {axis: {tuple: [1]}}}
- {let: unit_normalization_out, call: unit_normalization, args: {inputs: {ref: simple_rnn_out}}}
- {let: simple_rnn_out_2, call: simple_rnn, args: {sequences: {ref: cropping1d_out}}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: unit_normalization_out}, {ref: simple_rnn_out_2}],
    style: subclassed, blocks: [{dict: {calls: [{ref: dense_out}], as: layer, made: outside, mask: computed}}]}}
- {call: model.stateless_call, args: {inputs: {ref: x}, training: true}}
