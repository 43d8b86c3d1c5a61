format: 2
steps:
- {let: x, value: {tensor: [4, 2], dtype: int32, values: [4, 0, 4, 3, 4, 0, 4, 3], static: [null, 2]}}
- {let: spectral_normalization, new: keras.layers.SpectralNormalization, args: {layer: {object: keras.layers.Embedding,
      init: {input_dim: 5, output_dim: 1}}}}
- {let: spectral_normalization_out, call: spectral_normalization, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: spectral_normalization_out}, style: sequential}}
- {call: model.save_weights, args: {filepath: {file: model.weights.json}, max_shard_size: 1.0e-06}}
- {let: again, call: keras.models.clone_model, args: {model: {ref: model}}}
- {call: again.load_weights, args: {filepath: {file: model.weights.json}, skip_mismatch: true}}
- {call: again, args: {inputs: {ref: x}}}
