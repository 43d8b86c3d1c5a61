format: 1
target: keras.layers.SpectralNormalization
init:
  layer: {object: keras.layers.Dense, init: {units: 1}}
call:
  inputs: {tensor: [3, 2, 4, 5, 1], fill: signed, static: [null, 2, 4, 5, 1]}
  training: true
chain:
- {object: keras.layers.Flatten, init: {data_format: channels_first}}
- {object: keras.layers.RepeatVector, init: {n: 1}}
- {object: keras.layers.Bidirectional, init: {layer: {object: keras.layers.LSTM, init: {units: 1, recurrent_dropout: 0.29,
        return_sequences: false, stateful: false, unroll: false}}, merge_mode: concat}}
