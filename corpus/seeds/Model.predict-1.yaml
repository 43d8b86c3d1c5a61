format: 2
settings:
  dtype_policy: mixed_float16
steps:
- {let: x, value: {tensor: [6, 3], fill: signed, static: [null, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 3}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: dense_out}}}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1, momentum: 0.9}},
    loss: {object: keras.losses.Huber}, run_eagerly: true, weighted_metrics: {dict: {out_1: [mae]}}, steps_per_execution: 4}}
- {call: model.predict, args: {x: {ref: x}, batch_size: 4}}
