format: 2
steps:
- {let: x, value: {tensor: [7, 2, 4, 5], static: [null, 2, 4, 5]}}
- {let: masking, new: keras.layers.Masking, args: {mask_value: 1.0}}
- {let: masking_out, call: masking, args: {inputs: {ref: x}}}
- {let: sigmoid, call: keras.ops.sigmoid, args: {x: {ref: masking_out}}}
- {let: masking_out_2, call: masking, args: {inputs: {ref: masking_out}}}
- {let: time_distributed, new: keras.layers.TimeDistributed, args: {layer: {object: keras.layers.GlobalMaxPooling1D}}}
- {let: time_distributed_out, call: time_distributed, args: {inputs: {ref: masking_out_2}}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: sigmoid}, {ref: time_distributed_out}], blocks: [
      {dict: {calls: [{ref: time_distributed_out}], as: functional}}]}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.Model.from_config, args: {model: {ref: model}}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
- {call: again, args: {inputs: {ref: x}}}
