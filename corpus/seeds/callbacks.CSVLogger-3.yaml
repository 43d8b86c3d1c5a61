format: 2
steps:
- {let: x, value: {tensor: [5, 2], static: [null, 2]}}
- {let: dense, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [5, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}}}
- {let: csvlogger, new: keras.callbacks.CSVLogger, args: {filename: {file: log.csv}}}
- {let: model_checkpoint, new: keras.callbacks.ModelCheckpoint, args: {filepath: {file: best.weights.h5},
    monitor: val_loss, save_best_only: true, save_weights_only: true, mode: max, save_freq: epoch}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.Huber}, steps_per_execution: 2}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: labels}, batch_size: 1, epochs: 4, callbacks: [{ref: csvlogger},
      {ref: model_checkpoint}], validation_data: {tuple: [{tensor: [5, 2]}, {tensor: [5, 2]}]}, source: tf.data}}
- {call: model.get_weights}
