format: 2
steps:
- {let: x, value: {tensor: [4, 2, 2, 5], dtype: int32, fill: tiny, static: [null, 2, 2, 5]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 3, output_dim: 1, mask_zero: true, lora_rank: 1}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: permute, new: keras.layers.Permute, args: {dims: {tuple: [3, 2, 1, 4]}}}
- {let: permute_out, call: permute, args: {inputs: {ref: embedding_out}}}
- {let: softmax, call: keras.ops.softmax, args: {x: {ref: permute_out}, axis: {tuple: [3]}}}
- {let: multiply, call: keras.ops.multiply, args: {x1: {ref: softmax}, x2: {ref: permute_out}}}
- {let: multiply_2, call: keras.ops.multiply, args: {x1: {ref: multiply}, x2: 0.5}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: multiply_2}}}}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.Model.from_config, args: {model: {ref: model}}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
- {call: again, args: {inputs: {ref: x}}}
