# On Keras 3.16.0, expect: wrong-value on tensorflow
# NaN does not go last.
format: 1
target: keras.ops.sort
call:
  x: {tensor: [3], values: [.nan, 1.0, 2.0]}
