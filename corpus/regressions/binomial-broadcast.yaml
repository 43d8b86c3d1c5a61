# On Keras 3.16.0, expect: backend-error on tensorflow
# A parameter of size 1 is not broadcast.
format: 1
target: keras.random.binomial
call:
  shape: {tuple: [2]}
  counts: 0
  probabilities: {tensor: [1], values: [1.0]}
