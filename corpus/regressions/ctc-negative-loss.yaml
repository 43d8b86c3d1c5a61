# On Keras 3.16.0, expect: wrong-value on jax, numpy
# A negative log-likelihood is below zero.
format: 1
target: keras.ops.ctc_loss
call:
  target: {tensor: [1, 1], dtype: int32, values: [1]}
  output: {tensor: [1, 3, 2], values: [0, 18, 0, 18, 0, 18]}
  target_length: {tensor: [1], dtype: int32, values: [1]}
  output_length: {tensor: [1], dtype: int32, values: [3]}
