# A sample of the format: later calls, settings and every key of a tensor.
format: 1
target: keras.layers.RNN
settings: {dtype_policy: mixed_float16}
init:
  cell: {object: keras.layers.GRUCell, init: {units: 2, activation: {function: keras.ops.tanh}}}
call:
  sequences:
    tensor: [1, 2, 3]
    fill: signed
    static: [null, null, 3]
    keras_mask: {tensor: [1, 2], dtype: bool, values: [true, false]}
then:
  - sequences: {tensor: [2, 4, 3], dtype: float16}
