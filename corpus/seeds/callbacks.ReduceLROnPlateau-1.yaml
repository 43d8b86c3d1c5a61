format: 2
steps:
- {let: x, value: {tensor: [5, 1], fill: signed, static: [null, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [5, 1]}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}}}
- {let: reduce_lron_plateau, new: keras.callbacks.ReduceLROnPlateau, args: {mode: max}}
- {let: early_stopping, new: keras.callbacks.EarlyStopping, args: {patience: 2, mode: min}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.Huber}, loss_weights: 2.0}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: labels}, sample_weight: {tensor: [5], fill: some_zeros},
    batch_size: 3, epochs: 4, callbacks: [{ref: reduce_lron_plateau}, {ref: early_stopping}], initial_epoch: 2,
    validation_data: {tuple: [{tensor: [5, 1], fill: signed}, {tensor: [5, 1]}]}, source: arrays}}
- {call: model.get_weights}
