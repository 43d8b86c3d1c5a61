# On Keras 3.16.0, expect: backend-error on tensorflow
# Refuses an integer tensor as `counts`.
format: 1
target: keras.random.binomial
call:
  shape: {tuple: [1]}
  counts: {tensor: [1], dtype: int32}
  probabilities: 0.5
  seed: 0
