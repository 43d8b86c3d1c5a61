format: 2
steps:
- {let: x, value: {tensor: [5, 4, 3, 3], dtype: uint8, values: [0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0,
      1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0,
      0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0,
      1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0,
      1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0,
      0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0,
      1, 0, 1, 0, 0, 0, 1], static: [null, 4, 3, 3]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 2, output_dim: 4, mask_zero: true}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: tanh, call: keras.ops.tanh, args: {x: {ref: embedding_out}}}
- {let: relu, call: keras.ops.relu, args: {x: {ref: tanh}}}
- {let: dropout, new: keras.layers.Dropout, args: {rate: 0.0, seed: 6}}
- {let: dropout_out, call: dropout, args: {inputs: {ref: relu}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: dropout_out}}}, style: subclassed}}
- {call: model.summary}
- {call: model.predict_on_batch, args: {x: {ref: x}}}
