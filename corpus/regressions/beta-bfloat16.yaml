# On Keras 3.16.0, expect: backend-error on jax
# A list parameter fails in bfloat16.
format: 1
target: keras.random.beta
call:
  shape: [5]
  alpha: 1.0
  beta: [1.0, 1.0, 1.0, 1.0, 1.0]
  dtype: bfloat16
