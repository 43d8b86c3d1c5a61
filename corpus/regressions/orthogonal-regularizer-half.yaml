# On Keras 3.16.0, expect: backend-error on tensorflow
# And: wrong-value on jax
# Fails on a float16 weight.
format: 1
target: keras.regularizers.OrthogonalRegularizer
call:
  inputs: {tensor: [2, 2], dtype: float16}
