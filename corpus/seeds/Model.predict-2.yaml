format: 2
steps:
- {let: x, value: {tensor: [7, 3], static: [null, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [7, 1]}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}, style: subclassed}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.MeanAbsoluteError}, run_eagerly: true, weighted_metrics: [mae]}}
- {call: model.test_on_batch, args: {x: {ref: x}, y: {ref: labels}}}
- {call: model.predict, args: {x: {ref: x}, batch_size: 3}}
- {call: model.predict_on_batch, args: {x: {ref: x}}}
