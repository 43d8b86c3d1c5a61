format: 2
steps:
- {let: x, value: {tensor: [5, 2, 3, 4], fill: ones, static: [null, 2, 3, 4]}}
- {let: masking, new: keras.layers.Masking, args: {mask_value: -1.5}}
- {let: masking_out, call: masking, args: {inputs: {ref: x}}}
- {let: conv2d, new: keras.layers.Conv2D, args: {filters: 8, kernel_size: 2, padding: valid}}
- {let: conv2d_out, call: conv2d, args: {inputs: {ref: masking_out}}}
- {let: masking_out_2, call: masking, args: {inputs: {ref: masking_out}}}
- {let: negative, call: keras.ops.negative, args: {x: {ref: masking_out_2}}}
- {let: multiply, new: keras.layers.Multiply}
- {let: multiply_out, call: multiply, args: {inputs: [{ref: masking_out_2}, {ref: masking_out}]}}
- {let: labels, value: {tensor: [5, 1, 2, 8]}}
- {let: labels_2, value: {tensor: [5, 2, 3, 4]}}
- {let: labels_3, value: {tensor: [5, 2, 3, 4]}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {dict: {out_3: {ref: conv2d_out}, out_2: {
          ref: negative}, out_1: {ref: multiply_out}}}}}
- {let: remat_scope, new: keras.RematScope, args: {mode: activations}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.Adam, init: {learning_rate: 0.05}},
    loss: {object: keras.losses.LogCosh}, loss_weights: {dict: {out_3: 0.5, out_2: 0.5, out_1: 2.0}},
    weighted_metrics: {dict: {out_3: [mae], out_2: [mae], out_1: [{object: keras.metrics.RootMeanSquaredError}]}}}}
- {call: model.train_on_batch, args: {x: {dict: {in_1: {ref: x}}}, y: {dict: {out_3: {ref: labels}, out_2: {
          ref: labels_2}, out_1: {ref: labels_3}}}}}
- {call: model.predict, args: {x: {dict: {in_1: {ref: x}}}}}
