format: 2
steps:
- {let: x, value: {tensor: [7, 2, 3], dtype: int32, values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], static: [null,
      2, 3]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 1, output_dim: 2, lora_rank: null, trainable: false}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [7, 2, 3, 2]}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {ref: embedding_out}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.LogCosh}}}
- {call: model.fit, args: {x: {dict: {in_1: {ref: x}}}, y: {ref: labels}, sample_weight: {tensor: [7]},
    batch_size: 1, epochs: 1, initial_epoch: 0}}
- {call: model.save, args: {filepath: {file: model.h5}}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model.h5}}}
- {call: again.predict, args: {x: {dict: {in_1: {ref: x}}}, batch_size: 7, source: tf.data}}
