format: 2
steps:
- {let: x, value: {tensor: [5, 1], fill: signed, static: [null, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [5, 1]}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: dense_out}}}}}
- {let: early_stopping, new: keras.callbacks.EarlyStopping, args: {monitor: val_loss, min_delta: 0.0067,
    patience: 2, mode: max, baseline: 0.02, restore_best_weights: true}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.LogCosh}}}
- {call: model.fit, args: {x: {ref: x}, y: {dict: {out_1: {ref: labels}}}, batch_size: 5, epochs: 3, callbacks: [
      {ref: early_stopping}], validation_data: {tuple: [{tensor: [5, 1], fill: signed}, {dict: {out_1: {
              tensor: [5, 1]}}}]}, source: arrays}}
- {call: model.get_weights}
