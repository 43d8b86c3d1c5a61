format: 2
steps:
- {let: x, value: {tensor: [7, 1], static: [null, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: batch_normalization, new: keras.layers.BatchNormalization, args: {momentum: 0.5}}
- {let: batch_normalization_out, call: batch_normalization, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [7, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: batch_normalization_out}}}}}
- {let: csvlogger, new: keras.callbacks.CSVLogger, args: {filename: {file: log.csv}}}
- {let: early_stopping, new: keras.callbacks.EarlyStopping, args: {monitor: loss, patience: 2, mode: min,
    restore_best_weights: true, start_from_epoch: 2}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.MeanSquaredError}, metrics: {dict: {out_1: [{object: keras.metrics.RootMeanSquaredError}]}},
    loss_weights: {dict: {out_1: 0.5}}, weighted_metrics: {dict: {out_1: [mae]}}, steps_per_execution: 2}}
- {call: model.fit, args: {x: {ref: x}, y: {dict: {out_1: {ref: labels}}}, batch_size: 4, epochs: 2, callbacks: [
      {ref: csvlogger}, {ref: early_stopping}], validation_data: {tuple: [{tensor: [7, 1]}, {dict: {out_1: {
              tensor: [7, 2]}}}]}}}
- {call: model.get_weights}
