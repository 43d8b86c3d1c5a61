format: 2
steps:
- {let: x, value: {tensor: [7, 4, 1, 5], dtype: int32, fill: negative, static: [null, 4, 1, 5]}}
- {let: cropping2d, new: keras.layers.Cropping2D, args: {cropping: 0, data_format: channels_first}}
- {let: cropping2d_out, call: cropping2d, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: cropping2d_out}}}, blocks: [{dict: {
          calls: [{ref: cropping2d_out}], as: functional}}]}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.Model.from_config, args: {model: {ref: model}}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
- {call: again, args: {inputs: {ref: x}}}
