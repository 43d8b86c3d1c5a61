format: 2
steps:
- {let: x, value: {tensor: [5, 2, 3], dtype: bfloat16, fill: tiny, static: [null, 2, 3]}}
- {let: masking, new: keras.layers.Masking}
- {let: masking_out, call: masking, args: {inputs: {ref: x}}}
- {let: concatenate, call: keras.ops.concatenate, args: {xs: [{ref: masking_out}, {ref: masking_out}],
    axis: -1}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: concatenate}}}, blocks: [{dict: {
          calls: [{ref: masking_out}], as: sequential}}]}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.Model.from_config, args: {model: {ref: model}}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
- {call: again.predict_on_batch, args: {x: {ref: x}}}
