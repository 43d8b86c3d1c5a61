# On Keras 3.16.0, expect: wrong-value on jax, numpy, tensorflow, torch
# With a scalar weight, even of 1, each batch counts alike, whatever its size.
format: 1
target: keras.metrics.Mean
call:
  values: {tensor: [1], values: [1.0]}
  sample_weight: {tensor: [], values: [1.0]}
then:
  - values: {tensor: [2], values: [0.0, 0.0]}
    sample_weight: {tensor: [], values: [1.0]}
