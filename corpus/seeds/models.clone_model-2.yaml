format: 2
steps:
- {let: x, value: {tensor: [5, 3], static: [null, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1, kernel_initializer: he_uniform, kernel_constraint: non_neg}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: masking, new: keras.layers.Masking, args: {mask_value: 1.0, dtype: float32}}
- {let: masking_out, call: masking, args: {inputs: {ref: dense_out}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: masking_out}, style: sequential, blocks: [{dict: {
          calls: [{ref: dense_out}], as: sequential}}]}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.models.clone_model, args: {model: {ref: model}, recursive: true}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
- {call: again, args: {inputs: {ref: x}, training: true}}
