format: 2
settings:
  dtype_policy: mixed_bfloat16
steps:
- {let: x, value: {tensor: [5, 3], dtype: int32, values: [3, 3, 3, 0, 1, 2, 1, 1, 2, 1, 2, 1, 0, 3, 0],
    static: [null, 3]}}
- {let: reversible_embedding, new: keras.layers.ReversibleEmbedding, args: {input_dim: 4, output_dim: 3,
    embeddings_initializer: random_normal, mask_zero: false, reverse_dtype: bfloat16, dtype: bfloat16,
    lora_rank: null}}
- {let: reversible_embedding_out, call: reversible_embedding, args: {inputs: {ref: x}, reverse: false}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: reversible_embedding_out}}}
- {call: model.quantize, args: {mode: int4}}
- {call: model, args: {inputs: {ref: x}, training: false}}
