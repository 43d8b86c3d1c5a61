format: 2
steps:
- {let: x, value: {tensor: [4, 4], static: [null, 4]}}
- {let: einsum_dense, new: keras.layers.EinsumDense, args: {equation: "...b,bcd->...cd", output_shape: {
      tuple: [1, 3]}, lora_rank: null}}
- {let: einsum_dense_out, call: einsum_dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: einsum_dense_out}}}}}
- {call: model.quantize, args: {mode: float8}}
- {let: again, call: keras.Model.__reduce__, args: {model: {ref: model}}}
- {call: again, args: {inputs: {ref: x}}}
