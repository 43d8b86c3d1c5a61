# A sample of format 2: a part of a result, an attribute, and a model that is saved and loaded.
format: 2
steps:
  - {let: x, value: {tensor: [2, 3, 2], static: [null, 3, 2]}}
  - {let: gru, new: keras.layers.GRU, args: {units: 2, return_state: true}}
  - {let: both, call: gru, args: {sequences: {ref: x}}}
  - {let: state, call: keras.ops.tanh, args: {x: {ref: both.1}}}
  - {let: model, model: {inputs: {ref: x}, outputs: {ref: state}}}
  - {call: model.save, args: {filepath: {file: model.keras}}}
  - {let: again, call: keras.saving.load_model, args: {filepath: {file: model.keras}}}
  - {call: again.predict, args: {x: {ref: x}}}
  - {let: kernel, value: {ref: again.weights.0}}
