format: 2
steps:
- {let: x, value: {tensor: [6, 2, 4, 3], static: [null, 2, 4, 3]}}
- {let: random_color_jitter, new: keras.layers.RandomColorJitter}
- {let: random_color_jitter_out, call: random_color_jitter, args: {data: {ref: x}}}
- {let: labels, value: {tensor: [6, 2, 4, 3]}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: random_color_jitter_out}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.Nadam, init: {learning_rate: 0.05,
        beta_2: 0.99, epsilon: 1.0e-07, clipvalue: 0.1, use_ema: true, ema_momentum: 0.44, loss_scale_factor: 1.8}},
    loss: {object: keras.losses.MeanSquaredError}, metrics: [mae]}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: labels}, epochs: 3}}
- {call: model.save, args: {filepath: {file: model.h5}}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model.h5}}}
- {call: again.fit, args: {x: {ref: x}, y: {ref: labels}, batch_size: 4}}
- {call: again.predict_on_batch, args: {x: {ref: x}}}
