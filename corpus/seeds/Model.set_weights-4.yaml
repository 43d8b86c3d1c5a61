format: 2
steps:
- {let: x, value: {tensor: [5, 9, 6], fill: zeros, static: [null, 9, 6]}}
- {let: conv1dtranspose, new: keras.layers.Conv1DTranspose, args: {filters: 4, kernel_size: 1, padding: same,
    output_padding: {tuple: [0]}, dilation_rate: 1, activation: gelu, use_bias: false}}
- {let: conv1dtranspose_out, call: conv1dtranspose, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: conv1dtranspose_out}}}, blocks: [
      {dict: {calls: [{ref: conv1dtranspose_out}], as: functional}}]}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.models.clone_model, args: {model: {ref: model}, recursive: true}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
- {call: again, args: {inputs: {ref: x}, training: false}}
