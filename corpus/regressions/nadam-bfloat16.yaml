# On Keras 3.16.0, expect: backend-error on torch
# A bfloat16 variable cannot be updated.
format: 1
target: keras.optimizers.Nadam
prepare:
  build: [{tensor: [1], dtype: bfloat16, values: [1.0]}]
call:
  grads: [{tensor: [1], dtype: bfloat16, values: [1.0]}]
