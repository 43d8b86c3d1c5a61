# On Keras 3.16.0, expect: backend-error on jax
# Sparse data fails under `DataParallel`.
format: 2
steps:
- {let: x, value: {tensor: [4, 4], values: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0,
      1.0, 1.0, 1.0, 1.0]}}
- {let: batch_normalization, new: keras.layers.BatchNormalization}
- {let: batch_normalization_out, call: batch_normalization, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: batch_normalization_out}}}
- {let: data_parallel, new: keras.distribution.DataParallel}
- {call: model.predict, args: {x: {ref: x}, source: scipy}}
