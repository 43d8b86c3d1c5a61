format: 2
steps:
- {let: x, value: {tensor: [5, 4], dtype: int32, values: [3, 2, 1, 1, 3, 3, 3, 2, 3, 2, 1, 1, 3, 3, 3,
      2, 3, 2, 1, 1], static: [null, 4]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 4, output_dim: 2, weights: {tensor: [
        4, 2], fill: signed}, lora_rank: null}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {ref: embedding_out}}}
- {call: model.save, args: {filepath: {file: model}, zipped: false}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model}, compile: false}}
- {call: again.predict, args: {x: {dict: {in_1: {ref: x}}}, batch_size: 1}}
