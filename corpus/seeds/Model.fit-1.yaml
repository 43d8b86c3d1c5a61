format: 2
steps:
- {let: x, value: {tensor: [6, 2], static: [null, 2]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: dense_out}}}
- {let: dense_3, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_3_out, call: dense_3, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [6, 1]}}
- {let: labels_2, value: {tensor: [6, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: dense_2_out}, {ref: dense_3_out}]}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1, momentum: 0.9}},
    loss: [{object: keras.losses.MeanSquaredError}, {object: keras.losses.LogCosh}], metrics: [[mae],
      [mae]], loss_weights: [0.0, 2.0]}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}]}}
- {call: model.fit, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}], batch_size: 1, epochs: 1,
    source: generator}}
- {call: model.predict, args: {x: {ref: x}, batch_size: 6, source: generator}}
- {call: model.get_weights}
