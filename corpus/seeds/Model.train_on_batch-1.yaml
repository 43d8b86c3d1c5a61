format: 2
steps:
- {let: x, value: {tensor: [7, 2], dtype: int64, fill: ties, static: [null, 2]}}
- {let: x_2, value: {tensor: [7, 2], dtype: bool, fill: ones, static: [null, 2]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 3, output_dim: 4, mask_zero: true, lora_alpha: 3}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: global_average_pooling1d, new: keras.layers.GlobalAveragePooling1D, args: {keepdims: false}}
- {let: global_average_pooling1d_out, call: global_average_pooling1d, args: {inputs: {ref: embedding_out},
    mask: {ref: x_2}}}
- {let: model, model: {inputs: [{ref: x}, {ref: x_2}], outputs: {ref: global_average_pooling1d_out}}}
- {let: classes, value: {tensor: [7], dtype: int32, values: [1, 3, 0, 3, 0, 3, 3]}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.SparseCategoricalCrossentropy, init: {from_logits: true}}, metrics: [
      accuracy]}}
- {call: model.train_on_batch, args: {x: [{ref: x}, {ref: x_2}], y: {ref: classes}, class_weight: [3.0,
      1.0, 3.0, 0.5]}}
- {call: model.get_weights}
