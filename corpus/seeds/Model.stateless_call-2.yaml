format: 2
steps:
- {let: x, value: {tensor: [6, 2], dtype: float16, static: [null, 2]}}
- {let: einsum_dense, new: keras.layers.EinsumDense, args: {equation: "ab,bc->ac", output_shape: {tuple: [
        3]}}}
- {let: einsum_dense_out, call: einsum_dense, args: {inputs: {ref: x}}}
- {let: group_normalization, new: keras.layers.GroupNormalization, args: {groups: 1, center: false, scale: true,
    gamma_regularizer: {object: keras.regularizers.L1L2, init: {l1: 0.1}}}}
- {let: group_normalization_out, call: group_normalization, args: {inputs: {ref: einsum_dense_out}}}
- {let: add, new: keras.layers.Add}
- {let: add_out, call: add, args: {inputs: [{ref: einsum_dense_out}, {ref: group_normalization_out}]}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: add_out}}}
- {call: model.stateless_call, args: {inputs: {ref: x}}}
