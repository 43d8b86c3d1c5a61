format: 2
steps:
- {let: x, value: {tensor: [7, 6, 1], fill: zeros, static: [null, 6, 1]}}
- {let: separable_conv1d, new: keras.layers.SeparableConv1D, args: {filters: 3, kernel_size: {tuple: [
        2]}, strides: 1, padding: same, use_bias: false, pointwise_constraint: non_neg}}
- {let: separable_conv1d_out, call: separable_conv1d, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [7, 6, 3]}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {ref: separable_conv1d_out}}}
- {let: remat_scope, new: keras.RematScope, args: {mode: larger_than, output_size_threshold: 2}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.Adam, init: {learning_rate: 0.05}},
    loss: {object: keras.losses.Huber}}}
- {call: model.train_on_batch, args: {x: {dict: {in_1: {ref: x}}}, y: {ref: labels}}}
- {call: model.predict, args: {x: {dict: {in_1: {ref: x}}}, batch_size: 5}}
