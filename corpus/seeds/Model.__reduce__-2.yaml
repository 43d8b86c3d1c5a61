format: 2
steps:
- {let: x, value: {tensor: [7, 3, 4], static: [null, 3, 4]}}
- {let: simple_rnn, new: keras.layers.SimpleRNN, args: {units: 2, activation: tanh, return_sequences: false,
    return_state: true, go_backwards: false, unroll: true}}
- {let: simple_rnn_out, call: simple_rnn, args: {sequences: {ref: x}}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {dict: {out_2: {ref: simple_rnn_out.0},
        out_1: {ref: simple_rnn_out.1}}}}}
- {let: again, call: keras.Model.__reduce__, args: {model: {ref: model}}}
- {call: again.predict, args: {x: {dict: {in_1: {ref: x}}}, batch_size: 7, source: generator}}
