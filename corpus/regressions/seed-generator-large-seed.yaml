# On Keras 3.16.0, expect: backend-error on torch
# A SeedGenerator overflows on a seed of 2**31, which works as an integer seed.
format: 1
target: keras.random.normal
call:
  shape: {tuple: [1]}
  seed: {object: keras.random.SeedGenerator, init: {seed: 2147483648}}
