format: 2
steps:
- {let: x, value: {tensor: [5], static: [null]}}
- {let: leaky_re_lu, new: keras.layers.LeakyReLU, args: {negative_slope: 2.0}}
- {let: leaky_re_lu_out, call: leaky_re_lu, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {dict: {out_1: {ref: leaky_re_lu_out}}}}}
- {call: model.save, args: {filepath: {file: model.h5}}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model.h5}}}
- {call: again.predict, args: {x: {dict: {in_1: {ref: x}}}}}
