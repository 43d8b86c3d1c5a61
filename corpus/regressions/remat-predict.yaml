# On Keras 3.16.0, expect: backend-error on tensorflow
# A rematerialized Dense fails in `predict_on_batch`.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out_2, call: dense_2, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out_2}}}
- {let: remat_scope, new: keras.RematScope}
- {call: model.predict_on_batch, args: {x: {ref: x}}}
