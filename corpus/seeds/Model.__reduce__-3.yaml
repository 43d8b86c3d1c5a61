format: 2
steps:
- {let: x, value: {tensor: [5, 1, 4], static: [null, 1, 4]}}
- {let: x_2, value: {tensor: [5, 4, 4], static: [null, 4, 4]}}
- {let: x_3, value: {tensor: [5, 4, 4], static: [null, 4, 4]}}
- {let: attention, new: keras.layers.Attention, args: {score_mode: concat, seed: 3, trainable: true}}
- {let: attention_out, call: attention, args: {inputs: [{ref: x}, {ref: x_2}, {ref: x_3}]}}
- {let: model, model: {inputs: [{ref: x}, {ref: x_2}, {ref: x_3}], outputs: {ref: attention_out}}}
- {let: again, call: keras.Model.__reduce__, args: {model: {ref: model}}}
- {call: again, args: {inputs: [{ref: x}, {ref: x_2}, {ref: x_3}], training: false}}
