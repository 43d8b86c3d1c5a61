format: 2
steps:
- {let: x, value: {tensor: [4, 2], fill: signed, static: [null, 2]}}
- {let: dense, new: keras.layers.Dense, args: {units: 3}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: dense_out}}}
- {let: dense_3, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_3_out, call: dense_3, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [4, 1]}}
- {let: labels_2, value: {tensor: [4, 2]}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {dict: {out_2: {ref: dense_2_out}, out_1: {
          ref: dense_3_out}}}}}
- {let: learning_rate_scheduler, new: keras.callbacks.LearningRateScheduler, args: {schedule: {object: keras.optimizers.schedules.ExponentialDecay,
      init: {initial_learning_rate: 0.18, decay_steps: 1, decay_rate: 0.5}}, verbose: 1}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {dict: {out_2: {object: keras.losses.MeanAbsoluteError}, out_1: {object: keras.losses.MeanAbsoluteError}}},
    loss_weights: {dict: {out_2: 2.0, out_1: 2.0}}, steps_per_execution: 2}}
- {call: model.fit, args: {x: {dict: {in_1: {ref: x}}}, y: {dict: {out_2: {ref: labels}, out_1: {ref: labels_2}}},
    epochs: 2, callbacks: [{ref: learning_rate_scheduler}], validation_data: {tuple: [{dict: {in_1: {
              tensor: [4, 2], fill: signed}}}, {dict: {out_2: {tensor: [4, 1]}, out_1: {tensor: [4, 2]}}}]},
    source: PyDataset}}
- {call: model.get_weights}
