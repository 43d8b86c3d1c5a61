format: 2
steps:
- {let: x, value: {tensor: [4, 3, 4], dtype: int32, values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0], static: [null, 3, 4]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 1, output_dim: 3, mask_zero: true}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: layer_normalization, new: keras.layers.LayerNormalization, args: {axis: {tuple: [-1, 2, 1]}}}
- {let: layer_normalization_out, call: layer_normalization, args: {inputs: {ref: embedding_out}}}
- {let: batch_normalization, new: keras.layers.BatchNormalization, args: {axis: -1, renorm: false, renorm_clipping: null}}
- {let: batch_normalization_out, call: batch_normalization, args: {inputs: {ref: layer_normalization_out}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: batch_normalization_out}, style: sequential, blocks: [
      {dict: {calls: [{ref: embedding_out}], as: layer, made: outside, mask: computed}}]}}
- {call: model.summary}
- {call: model, args: {inputs: {ref: x}}}
