format: 2
steps:
- {let: x, value: {tensor: [6, 1, 2], static: [null, 1, 2]}}
- {let: x_2, value: {tensor: [6, 1, 3], dtype: bfloat16, fill: infinite, static: [null, 1, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 3, dtype: float16}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: subtract, call: keras.ops.subtract, args: {x1: {ref: dense_out}, x2: {ref: x_2}}}
- {let: dropout, new: keras.layers.Dropout, args: {rate: 0.68, seed: 1}}
- {let: dropout_out, call: dropout, args: {inputs: {ref: dense_out}}}
- {let: model, model: {inputs: {dict: {in_2: {ref: x}, in_1: {ref: x_2}}}, outputs: [{ref: subtract},
      {ref: dropout_out}]}}
- {call: model.save, args: {filepath: {file: model.h5}}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model.h5}}}
- {call: again, args: {inputs: {dict: {in_2: {ref: x}, in_1: {ref: x_2}}}}}
