format: 2
steps:
- {let: x, value: {tensor: [5], dtype: int32, values: [0, 1, 2, 2, 0], static: [null]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 3, output_dim: 4, weights: {tensor: [
        3, 4], fill: large}, lora_rank: null}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: embedding_out}}}}}
- {call: model.quantize, args: {mode: int4}}
- {call: model.save, args: {filepath: {file: model}, zipped: false}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model}, compile: true}}
- {call: again.predict, args: {x: {ref: x}, batch_size: 1}}
