# On Keras 3.16.0, expect: backend-error on numpy
# A symbolic call of a subclassed model indexes with uninitialized memory.
format: 2
steps:
- {let: x, value: {tensor: [1], dtype: int32, values: [0]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 1, output_dim: 1}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: embedding_out}, style: subclassed}}
- {call: model.summary}
