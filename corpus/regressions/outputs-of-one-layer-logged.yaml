# On Keras 3.16.0, expect: wrong-value on jax, tensorflow, torch
# Of two outputs of one layer, the loss of one is logged for both.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: x}}}
- {let: dense_4, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_4_out, call: dense_4, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [1], values: [1.0]}}
- {let: labels_2, value: {tensor: [1], values: [1.0]}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: dense_2_out}, {ref: dense_4_out}], blocks: [
      {dict: {calls: [{ref: dense_2_out}, {ref: dense_4_out}]}}]}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}]}}
