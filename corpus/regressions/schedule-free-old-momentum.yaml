# On Keras 3.16.0, expect: wrong-value on tensorflow, torch
# The update reads the old momentum after it has been overwritten in place.
format: 1
target: keras.optimizers.ScheduleFreeAdamW
prepare:
  build: [{tensor: [], values: [1.0]}]
call:
  grads: [{tensor: [], values: [1.0]}]
then:
  - grads: [{tensor: [], values: [1.0]}]
