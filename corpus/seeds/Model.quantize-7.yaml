format: 2
steps:
- {let: x, value: {tensor: [5, 3], static: [null, 3]}}
- {let: einsum_dense, new: keras.layers.EinsumDense, args: {equation: "...b,bcd->...cd", output_shape: {
      tuple: [4, 2]}, bias_axes: dc, lora_rank: null}}
- {let: einsum_dense_out, call: einsum_dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {dict: {out_1: {ref: einsum_dense_out}}}}}
- {call: model.quantize, args: {mode: float8}}
- {call: model.save, args: {filepath: {file: model.keras}}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model.keras}}}
- {call: again, args: {inputs: {dict: {in_1: {ref: x}}}}}
