# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# A model that is cut from another gives another result once it is pickled.
format: 2
steps:
- {let: x, value: {tensor: [1, 2], values: [1.0, 1.0]}}
- {let: x_2, value: {tensor: [1, 2], values: [1.0, 2.0]}}
- {let: group_normalization, new: keras.layers.GroupNormalization, args: {groups: 1}}
- {let: group_normalization_out, call: group_normalization, args: {inputs: {ref: x}}}
- {let: group_normalization_out_2, call: group_normalization, args: {inputs: {ref: x_2}}}
- {let: model, model: {inputs: [{ref: x}, {ref: x_2}], outputs: [{ref: group_normalization_out}, {ref: group_normalization_out_2}],
    blocks: [{dict: {calls: {ref: group_normalization_out_2}, as: functional, cut: true}}]}}
- {let: again, call: keras.Model.__reduce__, args: {model: {ref: model}}}
- {call: again.predict_on_batch, args: {x: [{ref: x}, {ref: x_2}]}}
