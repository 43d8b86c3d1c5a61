format: 2
steps:
- {let: x, value: {tensor: [6, 3], static: [null, 3]}}
- {let: masking, new: keras.layers.Masking}
- {let: masking_out, call: masking, args: {inputs: {ref: x}}}
- {let: batch_normalization, new: keras.layers.BatchNormalization, args: {axis: -1, scale: true}}
- {let: batch_normalization_out, call: batch_normalization, args: {inputs: {ref: masking_out}}}
- {let: square, call: keras.ops.square, args: {x: {ref: masking_out}}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {dict: {out_2: {ref: batch_normalization_out},
        out_1: {ref: square}}}}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.Model.from_config, args: {model: {ref: model}}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
- {call: again, args: {inputs: {dict: {in_1: {ref: x}}}}}
