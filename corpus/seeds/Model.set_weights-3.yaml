format: 2
steps:
- {let: x, value: {tensor: [6], static: [null]}}
- {let: gaussian_dropout, new: keras.layers.GaussianDropout, args: {rate: 0.061, seed: 1}}
- {let: gaussian_dropout_out, call: gaussian_dropout, args: {inputs: {ref: x}}}
- {let: add, new: keras.layers.Add}
- {let: add_out, call: add, args: {inputs: [{ref: gaussian_dropout_out}, {ref: gaussian_dropout_out}]}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {ref: add_out}}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.models.clone_model, args: {model: {ref: model}, recursive: true}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
- {call: again.predict, args: {x: {dict: {in_1: {ref: x}}}}}
