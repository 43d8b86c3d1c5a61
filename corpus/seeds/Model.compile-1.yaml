format: 2
steps:
- {let: x, value: {tensor: [5, 3], static: [null, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 3}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 2, kernel_regularizer: l2}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [5, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_2_out}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.MeanSquaredError}, metrics: [{object: keras.metrics.RootMeanSquaredError}]}}
- {call: model.evaluate, args: {x: {ref: x}, y: {ref: labels}, sample_weight: {tensor: [5], fill: some_zeros},
    batch_size: 5, steps: 1, source: tf.data}}
- {call: model.train_on_batch, args: {x: {tensor: [0, 3]}, y: {tensor: [0, 2]}, sample_weight: {tensor: [
        0]}}}
- {call: model.get_weights}
