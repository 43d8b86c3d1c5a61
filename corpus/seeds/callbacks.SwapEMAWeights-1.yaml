format: 2
steps:
- {let: x, value: {tensor: [6, 3], fill: signed, static: [null, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 3}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [6, 3]}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: dense_out}}}}}
- {let: swap_emaweights, new: keras.callbacks.SwapEMAWeights, args: {swap_on_epoch: true}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1, use_ema: true,
        ema_momentum: 0.5}}, loss: {object: keras.losses.MeanSquaredError}, weighted_metrics: {dict: {
        out_1: [{object: keras.metrics.RootMeanSquaredError}]}}}}
- {call: model.fit, args: {x: {ref: x}, y: {dict: {out_1: {ref: labels}}}, sample_weight: {tensor: [6]},
    batch_size: 4, epochs: 4, callbacks: [{ref: swap_emaweights}], validation_data: {tuple: [{tensor: [
            6, 3], fill: signed}, {dict: {out_1: {tensor: [6, 3]}}}]}, source: arrays}}
- {call: model.get_weights}
