# On Keras 3.16.0, expect: wrong-value on torch
# Gives int32 for a tensor, where the others give float32.
format: 1
target: keras.utils.to_categorical
call:
  x: {tensor: [2], dtype: int32, values: [0, 1]}
  num_classes: 2
