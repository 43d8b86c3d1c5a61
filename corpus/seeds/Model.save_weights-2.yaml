format: 2
steps:
- {let: x, value: {tensor: [6, 3], static: [null, 3]}}
- {let: lambda, new: keras.layers.Lambda, args: {function: {function: keras.ops.tanh}, arguments: {dict: {}}}}
- {let: lambda_out, call: lambda, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: lambda_out}}}
- {call: model.save_weights, args: {filepath: {file: model.weights.json}, max_shard_size: 0.5}}
- {let: again, call: keras.models.clone_model, args: {model: {ref: model}}}
- {call: again.load_weights, args: {filepath: {file: model.weights.json}}}
- {call: again, args: {inputs: {ref: x}}}
