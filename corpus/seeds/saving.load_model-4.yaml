format: 2
steps:
- {let: x, value: {tensor: [5, 4, 3, 1, 2], dtype: float16, static: [null, 4, 3, 1, 2]}}
- {let: average_pooling3d, new: keras.layers.AveragePooling3D, args: {pool_size: {tuple: [2, 1, 1]}, strides: 2,
    padding: valid}}
- {let: average_pooling3d_out, call: average_pooling3d, args: {inputs: {ref: x}}}
- {let: relu, call: keras.ops.relu, args: {x: {ref: average_pooling3d_out}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: relu}}}}}
- {call: model.save, args: {filepath: {file: model}, zipped: false}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model}}}
- {call: again, args: {inputs: {ref: x}, training: false}}
