format: 2
steps:
- {let: x, value: {tensor: [5, 3], static: [null, 3]}}
- {let: leaky_re_lu, new: keras.layers.LeakyReLU, args: {negative_slope: 2.0}}
- {let: leaky_re_lu_out, call: leaky_re_lu, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: leaky_re_lu_out}}}
- {let: remat_scope, new: keras.RematScope, args: {mode: full}}
- {call: model.predict, args: {x: {ref: x}, source: PyDataset}}
