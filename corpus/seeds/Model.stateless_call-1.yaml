format: 2
steps:
- {let: x, value: {tensor: [7, 5, 4], fill: negative, static: [null, 5, 4]}}
- {let: x_2, value: {tensor: [7, 1, 1], dtype: bool, values: [false, true, true, true, false, true, true],
    static: [null, 1, 1]}}
- {let: masking, new: keras.layers.Masking}
- {let: masking_out, call: masking, args: {inputs: {ref: x}}}
- {let: global_max_pooling1d, new: keras.layers.GlobalMaxPooling1D, args: {keepdims: false}}
- {let: global_max_pooling1d_out, call: global_max_pooling1d, args: {inputs: {ref: masking_out}}}
- {let: softmax, new: keras.layers.Softmax, args: {axis: {tuple: [2]}, activity_regularizer: l2}}
- {let: softmax_out, call: softmax, args: {inputs: {ref: masking_out}, mask: {ref: x_2}}}
- {let: masking_out_2, call: masking, args: {inputs: {ref: softmax_out}}}
- {let: model, model: {inputs: {dict: {in_2: {ref: x}, in_1: {ref: x_2}}}, outputs: [{ref: global_max_pooling1d_out},
      {ref: masking_out_2}], optional: {ref: x_2}, blocks: [{dict: {calls: [{ref: masking_out_2}], as: functional}}]}}
- {call: model.stateless_call, args: {inputs: {dict: {in_2: {ref: x}, in_1: null}}}}
