format: 2
steps:
- {let: x, value: {tensor: [6, 3], static: [null, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: dense_out}}}
- {let: dense_3, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_3_out, call: dense_3, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [6, 1]}}
- {let: labels_2, value: {tensor: [6, 2]}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: [{ref: dense_2_out}, {ref: dense_3_out}]}}
- {let: csvlogger, new: keras.callbacks.CSVLogger, args: {filename: {file: log.csv}, append: true}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.MeanAbsoluteError}, weighted_metrics: [[{object: keras.metrics.RootMeanSquaredError}],
      [{object: keras.metrics.RootMeanSquaredError}]], steps_per_execution: 1}}
- {call: model.fit, args: {x: {dict: {in_1: {ref: x}}}, y: [{ref: labels}, {ref: labels_2}], epochs: 2,
    callbacks: [{ref: csvlogger}], validation_data: {tuple: [{dict: {in_1: {tensor: [6, 3]}}}, [{tensor: [
              6, 1]}, {tensor: [6, 2]}]]}}}
- {call: model.get_weights}
