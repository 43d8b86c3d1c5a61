format: 2
steps:
- {let: x, value: {tensor: [5, 2, 3], dtype: bfloat16, static: [null, 2, 3]}}
- {let: x_2, value: {tensor: [5, 1, 1], fill: large, static: [null, 1, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 2, use_bias: true, kernel_regularizer: {object: keras.regularizers.L1L2,
      init: {l1: 0.1}}, lora_rank: 2}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 5, dtype: float32}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: dense_out}}}
- {let: permute, new: keras.layers.Permute, args: {dims: {tuple: [1, 2]}}}
- {let: permute_out, call: permute, args: {inputs: {ref: dense_2_out}}}
- {let: cropping1d, new: keras.layers.Cropping1D, args: {cropping: 0}}
- {let: cropping1d_out, call: cropping1d, args: {inputs: {ref: permute_out}}}
- {let: multiply, call: keras.ops.multiply, args: {x1: {ref: cropping1d_out}, x2: {ref: x_2}}}
- {let: labels, value: {tensor: [5, 2, 5]}}
- {let: model, model: {inputs: {dict: {in_2: {ref: x}, in_1: {ref: x_2}}}, outputs: {ref: multiply}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.Huber}, steps_per_execution: 3}}
- {call: model.fit, args: {x: {dict: {in_2: {ref: x}, in_1: {ref: x_2}}}, y: {ref: labels}, sample_weight: {
      tensor: [5]}, batch_size: 5, epochs: 2, source: arrays}}
- {call: model.get_weights}
