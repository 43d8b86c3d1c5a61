format: 2
steps:
- {let: x, value: {tensor: [5, 3], fill: signed, static: [null, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 2, activity_regularizer: l2}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [5, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_2_out}}}
- {let: terminate_on_na_n, new: keras.callbacks.TerminateOnNaN}
- {let: early_stopping, new: keras.callbacks.EarlyStopping, args: {min_delta: 0.035, patience: 2, baseline: 0.014,
    restore_best_weights: true}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.Huber}}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: labels}, batch_size: 3, epochs: 4, callbacks: [{ref: terminate_on_na_n},
      {ref: early_stopping}], validation_data: {tuple: [{tensor: [5, 3], fill: signed}, {tensor: [5, 2]}]},
    source: PyDataset}}
- {call: model.get_weights}
