format: 2
steps:
- {let: x, value: {tensor: [7, 4], dtype: int32, values: [1, 0, 0, 2, 1, 3, 2, 1, 1, 1, 3, 0, 2, 1, 1,
      0, 2, 1, 3, 2, 3, 3, 3, 1, 2, 3, 0, 0], static: [null, 4]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 4, output_dim: 1, mask_zero: true}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: unit_normalization, new: keras.layers.UnitNormalization, args: {axis: [2]}}
- {let: unit_normalization_out, call: unit_normalization, args: {inputs: {ref: embedding_out}}}
- {let: gru, new: keras.layers.GRU, args: {units: 1, unroll: true}}
- {let: gru_out, call: gru, args: {sequences: {ref: unit_normalization_out}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: gru_out}, blocks: [{dict: {calls: [{ref: unit_normalization_out}],
          as: sequential}}]}}
- {call: model.stateless_call, args: {inputs: {ref: x}}}
