format: 2
steps:
- {let: x, value: {tensor: [4, 3, 4, 1], dtype: float16, static: [null, 3, 4, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 5}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: tanh, call: keras.ops.tanh, args: {x: {ref: dense_out}}}
- {let: activation, new: keras.layers.Activation, args: {activation: tanh}}
- {let: activation_out, call: activation, args: {inputs: {ref: tanh}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: activation_out}}}, blocks: [{dict: {
          calls: [{ref: dense_out}], as: sequential}}]}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.models.clone_model, args: {model: {ref: model}}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
- {call: again.predict, args: {x: {ref: x}, batch_size: 2}}
