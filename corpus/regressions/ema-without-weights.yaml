# On Keras 3.16.0, expect: backend-error on tensorflow
# `use_ema` fails on a model that has no weights.
format: 2
steps:
- {let: x, value: {tensor: [1], values: [1.0], static: [null]}}
- {let: rescaling, new: keras.layers.Rescaling, args: {scale: 1.0}}
- {let: rescaling_out, call: rescaling, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [1, 1], values: [1.0]}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: rescaling_out}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.ScheduleFreeAdamW, init: {use_ema: true}},
    loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: labels}}}
