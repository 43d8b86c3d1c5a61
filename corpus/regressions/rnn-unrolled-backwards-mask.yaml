# On Keras 3.16.0, expect: backend-error on torch
# A mask with `unroll` and `go_backwards` raises.
format: 1
target: keras.layers.RNN
init:
  cell: {object: keras.layers.GRUCell, init: {units: 1}}
  go_backwards: true
  unroll: true
call:
  sequences: {tensor: [1, 1, 1], values: [1.0]}
  mask: {tensor: [1, 1], dtype: bool, values: [true]}
