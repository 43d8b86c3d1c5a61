# On Keras 3.16.0, expect: backend-error on jax, numpy, tensorflow, torch
# Cannot wrap a layer with `go_backwards`.
format: 1
target: keras.layers.Bidirectional
init:
  layer: {object: keras.layers.LSTM, init: {units: 1, go_backwards: true}}
call:
  sequences: {tensor: [1, 1, 1], values: [1.0]}
