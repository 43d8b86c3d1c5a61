format: 2
steps:
- {let: x, value: {tensor: [5, 1, 4], fill: negative, static: [null, 1, 4]}}
- {let: x_2, value: {tensor: [5, 4, 4], static: [null, 4, 4]}}
- {let: grouped_query_attention, new: keras.layers.GroupedQueryAttention, args: {head_dim: 1, num_query_heads: 6,
    num_key_value_heads: 3, use_gate: true}}
- {let: grouped_query_attention_out, call: grouped_query_attention, args: {query: {ref: x}, value: {ref: x_2}}}
- {let: labels, value: {tensor: [5, 1, 4]}}
- {let: model, model: {inputs: [{ref: x}, {ref: x_2}], outputs: {dict: {out_1: {ref: grouped_query_attention_out}}}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1, momentum: 0.9}},
    loss: {object: keras.losses.MeanSquaredError}, weighted_metrics: {dict: {out_1: [{object: keras.metrics.RootMeanSquaredError}]}}}}
- {call: model.train_on_batch, args: {x: [{ref: x}, {ref: x_2}], y: {dict: {out_1: {ref: labels}}}}}
- {call: model.save_weights, args: {filepath: {file: model.weights.h5}}}
- {call: model.train_on_batch, args: {x: [{ref: x}, {ref: x_2}], y: {dict: {out_1: {ref: labels}}}}}
- {call: model.load_weights, args: {filepath: {file: model.weights.h5}, skip_mismatch: false}}
- {call: model.fit, args: {x: [{ref: x}, {ref: x_2}], y: {dict: {out_1: {ref: labels}}}, batch_size: 5,
    epochs: 1}}
- {call: model.predict_on_batch, args: {x: [{ref: x}, {ref: x_2}]}}
