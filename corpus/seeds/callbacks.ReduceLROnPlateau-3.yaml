format: 2
steps:
- {let: x, value: {tensor: [5, 2], static: [null, 2]}}
- {let: dense, new: keras.layers.Dense, args: {units: 3}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 2, activity_regularizer: l2}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [5, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: dense_2_out}}}}}
- {let: reduce_lron_plateau, new: keras.callbacks.ReduceLROnPlateau, args: {monitor: val_loss, factor: 0.9,
    patience: 1, mode: min, min_delta: 0.43, cooldown: 2, min_lr: 0.08}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.fit, args: {x: {ref: x}, y: {dict: {out_1: {ref: labels}}}, batch_size: 2, epochs: 4, callbacks: [
      {ref: reduce_lron_plateau}], validation_data: {tuple: [{tensor: [5, 2]}, {dict: {out_1: {tensor: [
                5, 2]}}}]}, source: arrays}}
- {call: model.get_weights}
