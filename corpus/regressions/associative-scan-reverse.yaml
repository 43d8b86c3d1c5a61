# On Keras 3.16.0, expect: backend-error on jax
# `reverse` with a negative axis raises.
format: 1
target: keras.ops.associative_scan
call:
  f: {function: keras.ops.add}
  elems: {tensor: [1], values: [1.0]}
  reverse: true
  axis: -1
