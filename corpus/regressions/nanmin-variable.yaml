# On Keras 3.16.0, expect: backend-error on tensorflow
# Fails on a Keras variable.
format: 1
target: keras.ops.nanmin
call:
  x: {tensor: [1]}
