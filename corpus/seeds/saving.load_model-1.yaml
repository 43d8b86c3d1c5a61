format: 2
steps:
- {let: x, value: {tensor: [5, 2], static: [null, 2]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: batch_normalization, new: keras.layers.BatchNormalization, args: {momentum: 0.5}}
- {let: batch_normalization_out, call: batch_normalization, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [5, 1]}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {ref: batch_normalization_out}, blocks: [
      {dict: {calls: [{ref: dense_out}], as: sequential}}]}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1, momentum: 0.9}},
    loss: {object: keras.losses.MeanAbsoluteError}, metrics: [{object: keras.metrics.RootMeanSquaredError}],
    loss_weights: 0.5, auto_scale_loss: false}}
- {call: model.train_on_batch, args: {x: {dict: {in_1: {ref: x}}}, y: {ref: labels}, sample_weight: {
      tensor: [5]}}}
- {call: model.save, args: {filepath: {file: model.h5}}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model.h5}}}
- {call: again.train_on_batch, args: {x: {dict: {in_1: {ref: x}}}, y: {ref: labels}}}
- {call: again.predict_on_batch, args: {x: {dict: {in_1: {ref: x}}}}}
