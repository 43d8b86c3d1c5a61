format: 2
steps:
- {let: x, value: {tensor: [4, 5], dtype: int32, values: [0, 1, 4, 0, 1, 4, 0, 1, 4, 0, 1, 4, 0, 1, 4,
      0, 1, 4, 0, 1], static: [null, 5]}}
- {let: x_2, value: {tensor: [4, 3], fill: halves, static: [null, 3]}}
- {let: x_3, value: {tensor: [4, 3], static: [null, 3]}}
- {let: x_4, value: {tensor: [4, 6], dtype: int32, values: [0, 1, 4, 0, 1, 4, 0, 1, 4, 0, 1, 4, 0, 1,
      4, 0, 1, 4, 0, 1, 0, 1, 4, 0], static: [null, 6]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 5, output_dim: 1, mask_zero: true}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: lstm, new: keras.layers.LSTM, args: {units: 3, recurrent_regularizer: l1}}
- {let: lstm_out, call: lstm, args: {sequences: {ref: embedding_out}, initial_state: [{ref: x_2}, {ref: x_3}]}}
- {let: embedding_out_2, call: embedding, args: {inputs: {ref: x_4}}}
- {let: model, model: {inputs: [{ref: x}, {ref: x_2}, {ref: x_3}, {ref: x_4}], outputs: [{ref: lstm_out},
      {ref: embedding_out_2}], style: subclassed, blocks: [{dict: {calls: [{ref: embedding_out_2}], as: sequential}}]}}
- {call: model.summary, args: {line_length: 101}}
- {call: model.predict_on_batch, args: {x: [{ref: x}, {ref: x_2}, {ref: x_3}, {ref: x_4}]}}
