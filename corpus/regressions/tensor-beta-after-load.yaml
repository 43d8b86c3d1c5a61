# On Keras 3.16.0, expect: backend-error on jax, tensorflow, torch
# A tensor as `beta_2` comes back from a file as a dict.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: labels, value: {tensor: [1], values: [1.0]}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out_2, call: dense_2, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out_2}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.Adamax, init: {beta_2: {tensor: [],
          values: [1.0]}}}, loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.save, args: {filepath: {file: model.keras}}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model.keras}}}
- {call: again.train_on_batch, args: {x: {ref: x}, y: {ref: labels}}}
