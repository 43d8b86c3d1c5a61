format: 2
steps:
- {let: x, value: {tensor: [7, 4, 5, 2, 1], static: [null, 4, 5, 2, 1]}}
- {let: masking, new: keras.layers.Masking}
- {let: masking_out, call: masking, args: {inputs: {ref: x}}}
- {let: flatten, new: keras.layers.Flatten}
- {let: flatten_out, call: flatten, args: {inputs: {ref: masking_out}}}
- {let: activation, new: keras.layers.Activation, args: {activation: relu}}
- {let: activation_out, call: activation, args: {inputs: {ref: flatten_out}}}
- {let: flatten_2, new: keras.layers.Flatten}
- {let: flatten_2_out, call: flatten_2, args: {inputs: {ref: flatten_out}}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: [{ref: activation_out}, {ref: flatten_2_out}]}}
- {let: remat_scope, new: keras.RematScope, args: {mode: larger_than, output_size_threshold: 6}}
- {call: model.predict, args: {x: {dict: {in_1: {ref: x}}}, batch_size: 6, source: generator}}
