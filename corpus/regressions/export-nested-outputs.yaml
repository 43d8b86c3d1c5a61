# On Keras 3.16.0, expect: roundtrip on jax, tensorflow
# A model with nested outputs cannot be exported.
format: 2
steps:
- {let: x, value: {tensor: [1], values: [1.0]}}
- {let: sigmoid, call: keras.ops.sigmoid, args: {x: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {dict: {part_1: {ref: sigmoid}}}}}}}
- {call: model.export, args: {filepath: {file: exported}, x: {tensor: [1], values: [1.0]}}}
