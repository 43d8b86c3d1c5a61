# On Keras 3.16.0, expect: backend-error on tensorflow
# A `PyDataset` whose first batches have one length cannot go on with another.
format: 2
steps:
- {let: x, value: {tensor: [5, 4, 2], fill: signed, static: [null, null, 2]}}
- {let: global_average_pooling1d, new: keras.layers.GlobalAveragePooling1D}
- {let: global_average_pooling1d_out, call: global_average_pooling1d, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [5, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: global_average_pooling1d_out}}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: labels}, batch_size: 1, source: PyDataset, lengths: [
      2, 2, 2, 2, 4, 4, 4, 4]}}
