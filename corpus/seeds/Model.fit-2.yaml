format: 2
steps:
- {let: x, value: {tensor: [4, 1], static: [null, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [4, 1]}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: dense_out}}}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1, momentum: 0.9}},
    loss: {object: keras.losses.MeanSquaredError}, steps_per_execution: 4}}
- {call: model.fit, args: {x: {ref: x}, y: {dict: {out_1: {ref: labels}}}, steps_per_epoch: 1}}
- {call: model.get_weights}
