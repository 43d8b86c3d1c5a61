format: 2
steps:
- {let: x, value: {tensor: [5, 4], dtype: int8, values: [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5,
      5, 5, 5, 5, 5], static: [null, 4]}}
- {let: x_2, value: {tensor: [5, 6], dtype: int8, values: [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5,
      5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5], static: [null, 6]}}
- {let: x_3, value: {tensor: [5, 5], fill: signed, static: [null, 5]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 6, output_dim: 4, mask_zero: true}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: embedding_out_2, call: embedding, args: {inputs: {ref: x_2}}}
- {let: simple_rnn, new: keras.layers.SimpleRNN, args: {units: 5, use_bias: false, recurrent_constraint: non_neg,
    recurrent_dropout: 0.42, return_sequences: true, stateful: false, seed: 5}}
- {let: simple_rnn_out, call: simple_rnn, args: {sequences: {ref: embedding_out}, initial_state: {ref: x_3}}}
- {let: flatten, new: keras.layers.Flatten}
- {let: flatten_out, call: flatten, args: {inputs: {ref: simple_rnn_out}}}
- {let: batch_normalization, new: keras.layers.BatchNormalization, args: {renorm: true}}
- {let: batch_normalization_out, call: batch_normalization, args: {inputs: {ref: flatten_out}}}
- {let: model, model: {inputs: {dict: {in_3: {ref: x}, in_2: {ref: x_2}, in_1: {ref: x_3}}}, outputs: [
      {ref: embedding_out_2}, {ref: batch_normalization_out}], blocks: [{dict: {calls: [{ref: flatten_out}],
          as: sequential}}]}}
- {let: model_get_weights, call: model.get_weights}
- {let: again, call: keras.models.clone_model, args: {model: {ref: model}}}
- {call: again.set_weights, args: {weights: {ref: model_get_weights}}}
- {call: again, args: {inputs: {dict: {in_3: {ref: x}, in_2: {ref: x_2}, in_1: {ref: x_3}}}, training: true}}
