# On Keras 3.16.0, expect: batch on tensorflow
# The loss of each output ignores that the last batch is short.
format: 2
steps:
- {let: x, value: {tensor: [6, 2], static: [null, 2]}}
- {let: dense_3, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_3_out, call: dense_3, args: {inputs: {ref: x}}}
- {let: dense_4, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_4_out, call: dense_4, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [6, 1]}}
- {let: labels_2, value: {tensor: [6, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: dense_3_out}, {ref: dense_4_out}]}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.evaluate, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}], batch_size: 4}}
