# On Keras 3.16.0, expect: backend-error on jax
# A metric that a layer updates in `call` fails in `fit`.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: labels, value: {tensor: [1], values: [1.0]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}, blocks: [{dict: {calls: {ref: dense_out},
          metric: true}}]}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: labels}}}
