# On Keras 3.16.0, expect: roundtrip on jax, numpy, tensorflow, torch
# A Sequential model of a subclassed layer has no weights when rebuilt from its config.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out_2, call: dense_2, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out_2}, style: sequential, blocks: [{dict: {
          calls: {ref: dense_out_2}}}]}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.Model.from_config, args: {model: {ref: model}}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
