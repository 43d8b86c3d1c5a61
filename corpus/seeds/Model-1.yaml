format: 2
steps:
- {let: x, value: {tensor: [5, 3], fill: signed, static: [null, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 5}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: einsum_dense, new: keras.layers.EinsumDense, args: {equation: "ab...,bc->ac...", output_shape: {
      tuple: [3]}, bias_axes: c, bias_constraint: non_neg, lora_rank: 1}}
- {let: einsum_dense_out, call: einsum_dense, args: {inputs: {ref: dense_out}}}
- {let: add, new: keras.layers.Add}
- {let: add_out, call: add, args: {inputs: [{ref: einsum_dense_out}, {ref: einsum_dense_out}]}}
- {let: masking, new: keras.layers.Masking, args: {mask_value: 1.0}}
- {let: masking_out, call: masking, args: {inputs: {ref: add_out}}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {ref: masking_out}, optional: {ref: x}}}
- {call: model, args: {inputs: {dict: {in_1: {ref: x}}}}}
