# On Keras 3.16.0, expect: backend-error on jax, tensorflow, torch
# Does not infer `num_classes` from a tensor.
format: 1
target: keras.utils.to_categorical
call:
  x: {tensor: [2], dtype: int32}
