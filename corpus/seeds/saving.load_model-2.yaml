format: 2
steps:
- {let: x, value: {tensor: [5, 8, 8], dtype: float16, static: [null, 8, 8]}}
- {let: adaptive_average_pooling1d, new: keras.layers.AdaptiveAveragePooling1D, args: {output_size: 4}}
- {let: adaptive_average_pooling1d_out, call: adaptive_average_pooling1d, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: adaptive_average_pooling1d_out}}}
- {call: model.save, args: {filepath: {file: model.keras}}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model.keras}}}
- {call: again, args: {inputs: {ref: x}, training: true}}
