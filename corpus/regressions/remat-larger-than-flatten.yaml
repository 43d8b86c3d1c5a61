# On Keras 3.16.0, expect: backend-error on jax, tensorflow, torch
# `mode="larger_than"` fails on Flatten.
format: 2
steps:
- {let: x, value: {tensor: [1], values: [1.0]}}
- {let: flatten, new: keras.layers.Flatten}
- {let: flatten_out, call: flatten, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: flatten_out}}}
- {let: remat_scope, new: keras.RematScope, args: {mode: larger_than}}
- {call: model.predict_on_batch, args: {x: {ref: x}}}
