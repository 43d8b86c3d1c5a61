format: 2
steps:
- {let: x, value: {tensor: [6, 3], static: [null, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: batch_normalization, new: keras.layers.BatchNormalization, args: {momentum: 0.5}}
- {let: batch_normalization_out, call: batch_normalization, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [6, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: batch_normalization_out}}}
- {let: swap_emaweights, new: keras.callbacks.SwapEMAWeights}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1, use_ema: true,
        ema_momentum: 0.5}}, loss: {object: keras.losses.MeanSquaredError}, steps_per_execution: 4}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: labels}, batch_size: 1, epochs: 2, callbacks: [{ref: swap_emaweights}],
    validation_data: {tuple: [{tensor: [6, 3]}, {tensor: [6, 2]}]}, validation_steps: 1, validation_batch_size: 4,
    source: generator}}
- {call: model.get_weights}
