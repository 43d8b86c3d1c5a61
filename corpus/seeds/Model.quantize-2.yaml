format: 2
steps:
- {let: x, value: {tensor: [5, 1, 4, 5, 3], static: [null, 1, 4, 5, 3]}}
- {let: ternary_dense, new: keras.layers.TernaryDense, args: {units: 1, use_bias: false, trainable: true}}
- {let: ternary_dense_out, call: ternary_dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: ternary_dense_out}}}}}
- {call: model.quantize, args: {mode: int4}}
- {call: model.predict, args: {x: {ref: x}, batch_size: 4}}
