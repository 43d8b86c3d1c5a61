format: 2
steps:
- {let: x, value: {tensor: [4, 2, 5, 5], dtype: float16, fill: zeros, static: [null, 2, 5, 5]}}
- {let: masking, new: keras.layers.Masking, args: {mask_value: -1.5}}
- {let: masking_out, call: masking, args: {inputs: {ref: x}}}
- {let: batch_normalization, new: keras.layers.BatchNormalization, args: {axis: 2, gamma_initializer: ones}}
- {let: batch_normalization_out, call: batch_normalization, args: {inputs: {ref: masking_out}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: batch_normalization_out}}}
- {call: model.summary, args: {line_length: 79}}
- {call: model, args: {inputs: {ref: x}, training: true}}
