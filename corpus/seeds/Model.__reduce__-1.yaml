format: 2
steps:
- {let: x, value: {tensor: [5, 9, 4], static: [null, 9, 4]}}
- {let: conv1d, new: keras.layers.Conv1D, args: {filters: 1, kernel_size: {tuple: [3]}, strides: {tuple: [
        2]}, data_format: channels_first, groups: 1, dtype: float32}}
- {let: conv1d_out, call: conv1d, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: conv1d_out}}}
- {let: again, call: keras.Model.__reduce__, args: {model: {ref: model}}}
- {call: again.predict, args: {x: {ref: x}, source: DataLoader}}
