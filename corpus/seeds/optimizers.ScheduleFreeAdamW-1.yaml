format: 2
steps:
- {let: x, value: {tensor: [6, 4, 4], fill: halves, static: [null, 4, 4]}}
- {let: flatten, new: keras.layers.Flatten, args: {activity_regularizer: l2}}
- {let: flatten_out, call: flatten, args: {inputs: {ref: x}}}
- {let: expand_dims, call: keras.ops.expand_dims, args: {x: {ref: flatten_out}, axis: -2}}
- {let: square, call: keras.ops.square, args: {x: {ref: expand_dims}}}
- {let: lstm, new: keras.layers.LSTM, args: {units: 2, use_bias: false, recurrent_initializer: random_normal,
    activity_regularizer: {object: keras.regularizers.L1L2, init: {l1: 0.1}}, return_sequences: false,
    use_cudnn: false}}
- {let: lstm_out, call: lstm, args: {sequences: {ref: square}}}
- {let: labels, value: {tensor: [6, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: lstm_out}}}, style: subclassed}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.ScheduleFreeAdamW, init: {learning_rate: 0.05}},
    loss: {object: keras.losses.MeanSquaredError}, auto_scale_loss: true}}
- {call: model.fit, args: {x: {ref: x}, y: {dict: {out_1: {ref: labels}}}, sample_weight: {tensor: [6]},
    batch_size: 2, epochs: 2, source: DataLoader}}
- {call: model.get_weights}
