# On Keras 3.16.0, expect: nothing
# On one device, a trailing axis of size 1 aborted the backward pass. The test uses a fixture.
format: 1
target: keras.losses.binary_crossentropy
call:
  y_true: {tensor: [2, 3, 1], values: [0, 1, 1, 0, 0, 1]}
  y_pred: {tensor: [2, 3, 1]}
