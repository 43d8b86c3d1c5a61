format: 2
steps:
- {let: x, value: {tensor: [5, 3, 1, 3], static: [null, 3, 1, 3]}}
- {let: global_average_pooling2d, new: keras.layers.GlobalAveragePooling2D, args: {data_format: channels_first}}
- {let: global_average_pooling2d_out, call: global_average_pooling2d, args: {inputs: {ref: x}}}
- {let: group_normalization, new: keras.layers.GroupNormalization, args: {groups: 3}}
- {let: group_normalization_out, call: group_normalization, args: {inputs: {ref: global_average_pooling2d_out}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: group_normalization_out}}}
- {call: model.summary, args: {line_length: 104}}
- {call: model, args: {inputs: {ref: x}}}
