# On Keras 3.16.0, expect: backend-error on tensorflow
# A `PyDataset` cannot give a list of inputs.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: x_2, value: {tensor: [1], values: [1.0]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: [{ref: x}, {ref: x_2}], outputs: {ref: dense_out}}}
- {let: again, call: keras.models.clone_model, args: {model: {ref: model}}}
- {call: again.predict, args: {x: [{ref: x}, {ref: x_2}], source: PyDataset}}
