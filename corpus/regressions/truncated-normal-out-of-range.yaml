# On Keras 3.16.0, expect: wrong-value on torch
# About one value in 230,000 lies beyond two standard deviations.
format: 1
target: keras.random.truncated_normal
call:
  shape: [4, 2]
  seed: 1841334559
