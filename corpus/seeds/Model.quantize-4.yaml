format: 2
settings:
  dtype_policy: mixed_bfloat16
steps:
- {let: x, value: {tensor: [4, 5, 3], fill: ties, static: [null, 5, 3]}}
- {let: einsum_dense, new: keras.layers.EinsumDense, args: {equation: "abc,cd->abd", output_shape: {tuple: [
        null, 3]}, bias_axes: d, lora_rank: null}}
- {let: einsum_dense_out, call: einsum_dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {ref: einsum_dense_out}}}
- {call: model.quantize, args: {mode: int8}}
- {call: model, args: {inputs: {dict: {in_1: {ref: x}}}, training: true}}
