# On Keras 3.16.0, expect: wrong-value on tensorflow
# Vectors do not become rows.
format: 1
target: keras.ops.vstack
call:
  xs:
  - {tensor: [1], values: [1.0]}
