# On Keras 3.16.0, expect: wrong-value on tensorflow
# Does not conjugate its first argument.
format: 1
target: keras.ops.vdot
call:
  x1: {tensor: [], dtype: complex64, fill: ones}
  x2: {tensor: [], values: [1.0]}
