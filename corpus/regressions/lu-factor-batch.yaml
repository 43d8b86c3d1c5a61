# On Keras 3.16.0, expect: backend-error on tensorflow
# A batch of matrices raises.
format: 1
target: keras.ops.lu_factor
call:
  x: {tensor: [1, 1, 1], values: [1.0]}
