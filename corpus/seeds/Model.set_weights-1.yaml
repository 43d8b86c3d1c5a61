format: 2
steps:
- {let: x, value: {tensor: [4, 2, 2, 7], static: [null, 2, 2, 7]}}
- {let: adaptive_average_pooling2d, new: keras.layers.AdaptiveAveragePooling2D, args: {output_size: 3,
    data_format: channels_last}}
- {let: adaptive_average_pooling2d_out, call: adaptive_average_pooling2d, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: adaptive_average_pooling2d_out}, style: sequential,
    blocks: [{dict: {calls: [{ref: adaptive_average_pooling2d_out}], as: sequential}}]}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.models.clone_model, args: {model: {ref: model}}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
- {call: again.predict, args: {x: {ref: x}, batch_size: 4}}
