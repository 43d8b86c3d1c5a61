# On Keras 3.16.0, expect: wrong-value on tensorflow
# Unrolled and masked, the backward output differs.
format: 1
target: keras.layers.Bidirectional
init:
  layer: {object: keras.layers.GRU, init: {units: 1, return_sequences: true, unroll: true}}
call:
  sequences: {tensor: [1, 2, 1], values: [1.0, 1.0]}
  mask: {tensor: [1, 2], dtype: bool, values: [false, true]}
