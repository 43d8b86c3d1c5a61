format: 2
steps:
- {let: x, value: {tensor: [4, 1, 3], dtype: bfloat16, static: [null, 1, 3]}}
- {let: pre_lu, new: keras.layers.PReLU, args: {shared_axes: [1]}}
- {let: pre_lu_out, call: pre_lu, args: {inputs: {ref: x}}}
- {let: lstm, new: keras.layers.LSTM, args: {units: 2, recurrent_activation: {function: keras.activations.softsign},
    use_bias: false, go_backwards: false}}
- {let: lstm_out, call: lstm, args: {sequences: {ref: pre_lu_out}}}
- {let: lstm_out_2, call: lstm, args: {sequences: {ref: pre_lu_out}}}
- {let: add, call: keras.ops.add, args: {x1: {ref: pre_lu_out}, x2: -1.5}}
- {let: labels, value: {tensor: [4, 2]}}
- {let: labels_2, value: {tensor: [4, 2]}}
- {let: labels_3, value: {tensor: [4, 1, 3]}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: lstm_out}, {ref: lstm_out_2}, {ref: add}], blocks: [
      {dict: {calls: [{ref: lstm_out_2}], as: layer, made: outside, mask: computed}}]}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1, momentum: 0.9}},
    loss: [{object: keras.losses.MeanAbsoluteError}, {object: keras.losses.MeanSquaredError}, {object: keras.losses.MeanSquaredError}],
    metrics: [[mae], [mae], [{object: keras.metrics.RootMeanSquaredError}]], steps_per_execution: 3}}
- {call: model.evaluate, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}, {ref: labels_3}], batch_size: 1,
    source: DataLoader}}
