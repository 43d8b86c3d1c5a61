# On Keras 3.16.0, expect: wrong-value on jax, tensorflow, torch
# A second `compile` keeps the weighted metrics of the first.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: labels, value: {tensor: [], values: [1.0]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}}}
- {call: model.compile, args: {weighted_metrics: [{object: keras.metrics.RootMeanSquaredError}]}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: {ref: labels}}}
