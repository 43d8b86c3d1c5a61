format: 2
steps:
- {let: x, value: {tensor: [7, 3], fill: signed, static: [null, 3]}}
- {let: x_2, value: {tensor: [7, 2], static: [null, 2]}}
- {let: dense, new: keras.layers.Dense, args: {units: 3}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: concatenate, new: keras.layers.Concatenate}
- {let: concatenate_out, call: concatenate, args: {inputs: [{ref: dense_out}, {ref: x_2}]}}
- {let: labels, value: {tensor: [7, 5]}}
- {let: model, model: {inputs: [{ref: x}, {ref: x_2}], outputs: {dict: {out_1: {ref: concatenate_out}}}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.LossScaleOptimizer, init: {inner_optimizer: {
          object: keras.optimizers.Adam, init: {learning_rate: 0.05, weight_decay: 0.0, use_ema: true,
            gradient_accumulation_steps: 3, amsgrad: false}}, dynamic_growth_steps: 1}}, loss: {object: keras.losses.Huber},
    weighted_metrics: {dict: {out_1: [{object: keras.metrics.RootMeanSquaredError}]}}, steps_per_execution: 2}}
- {call: model.train_on_batch, args: {x: [{ref: x}, {ref: x_2}], y: {dict: {out_1: {ref: labels}}}, sample_weight: {
      tensor: [7], fill: some_zeros}}}
- {call: model.get_weights}
