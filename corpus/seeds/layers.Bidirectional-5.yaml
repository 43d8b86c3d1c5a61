format: 1
target: keras.layers.Bidirectional
init:
  layer: {object: keras.layers.SimpleRNN, init: {units: 4, return_sequences: true}}
  merge_mode: sum
  backward_layer: {object: keras.layers.SimpleRNN, init: {units: 4, return_sequences: true, go_backwards: true}}
call:
  sequences: {tensor: [5, 5, 1], fill: some_zeros, keras_mask: {tensor: [5, 5], dtype: bool, fill: ones}}
  mask: {tensor: [5, 5], dtype: bool, fill: zeros}
  training: false
