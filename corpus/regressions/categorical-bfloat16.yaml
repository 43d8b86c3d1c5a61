# On Keras 3.16.0, expect: backend-error on numpy
# Rounded probabilities do not sum to 1.
format: 1
target: keras.random.categorical
call:
  logits: {tensor: [1, 2], dtype: bfloat16, values: [-1.0, 1.0]}
  num_samples: 1
