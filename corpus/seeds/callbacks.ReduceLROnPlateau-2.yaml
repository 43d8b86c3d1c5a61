format: 2
steps:
- {let: x, value: {tensor: [7, 1], fill: signed, static: [null, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: batch_normalization, new: keras.layers.BatchNormalization, args: {momentum: 0.5}}
- {let: batch_normalization_out, call: batch_normalization, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [7, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: batch_normalization_out}}}}}
- {let: reduce_lron_plateau, new: keras.callbacks.ReduceLROnPlateau, args: {monitor: loss, factor: 0.77,
    patience: 0, mode: max, min_lr: 0.08}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.MeanAbsoluteError}, metrics: {dict: {out_1: [mae]}}, steps_per_execution: 1}}
- {call: model.fit, args: {x: {ref: x}, y: {dict: {out_1: {ref: labels}}}, epochs: 4, callbacks: [{ref: reduce_lron_plateau}],
    validation_data: {tuple: [{tensor: [7, 1], fill: signed}, {dict: {out_1: {tensor: [7, 2]}}}]}}}
- {call: model.get_weights}
