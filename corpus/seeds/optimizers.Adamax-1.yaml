format: 2
steps:
- {let: x, value: {tensor: [5, 2, 6, 3], static: [null, 2, 6, 3]}}
- {let: cut_mix, new: keras.layers.CutMix, args: {factor: 0.3}}
- {let: cut_mix_out, call: cut_mix, args: {data: {ref: x}}}
- {let: conv2d, new: keras.layers.Conv2D, args: {filters: 4, kernel_size: 4, padding: same, data_format: channels_last,
    use_bias: true}}
- {let: conv2d_out, call: conv2d, args: {inputs: {ref: cut_mix_out}}}
- {let: cut_mix_out_2, call: cut_mix, args: {data: {ref: cut_mix_out}}}
- {let: labels, value: {tensor: [5, 2, 6, 4]}}
- {let: labels_2, value: {tensor: [5, 2, 6, 3]}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: conv2d_out}, {ref: cut_mix_out_2}]}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.Adamax, init: {learning_rate: {object: keras.optimizers.schedules.InverseTimeDecay,
          init: {initial_learning_rate: 0.9, decay_steps: 3, decay_rate: 0.2}}, beta_1: 0.25, global_clipnorm: 0.91,
        ema_overwrite_frequency: 3}}, loss: [{object: keras.losses.LogCosh}, {object: keras.losses.MeanSquaredError}],
    metrics: [[{object: keras.metrics.RootMeanSquaredError}], [{object: keras.metrics.RootMeanSquaredError}]],
    steps_per_execution: 2, jit_compile: false}}
- {call: model.fit, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}], batch_size: 5, epochs: 3,
    validation_split: 0.6}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}], sample_weight: {
      tensor: [5]}}}
- {call: model.get_weights}
