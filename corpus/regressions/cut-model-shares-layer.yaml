# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# A model that is cut from another cannot be nested in it if they share a layer.
format: 2
steps:
- {let: x_2, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_3, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_3_out, call: dense_3, args: {inputs: {ref: x_2}}}
- {let: dense_3_out_2, call: dense_3, args: {inputs: {ref: dense_3_out}}}
- {let: model, model: {inputs: {ref: x_2}, outputs: {ref: dense_3_out_2}, blocks: [{dict: {calls: {ref: dense_3_out_2},
          as: functional, cut: true}}]}}
- {call: model.summary}
