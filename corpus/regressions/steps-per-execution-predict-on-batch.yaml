# On Keras 3.16.0, expect: backend-error on jax
# With `steps_per_execution`, `predict_on_batch` splits its batch into samples.
format: 2
steps:
- {let: x, value: {tensor: [1], values: [1.0]}}
- {let: x_2, value: {tensor: [2], values: [1.0, 1.0]}}
- {let: concatenate, new: keras.layers.Concatenate}
- {let: concatenate_out, call: concatenate, args: {inputs: [{ref: x_2}]}}
- {let: model, model: {inputs: {ref: x_2}, outputs: {ref: concatenate_out}}}
- {call: model.compile, args: {steps_per_execution: 2}}
- {call: model.predict_on_batch, args: {x: {ref: x}}}
