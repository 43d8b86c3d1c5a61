# On Keras 3.16.0, expect: wrong-value on tensorflow
# `channels_first` puts the elements in another order.
format: 1
target: keras.ops.depth_to_space
call:
  x: {tensor: [1, 8, 1, 1], values: [1.0, 1.0, 1.0, 1.0, 1.0, 2.0, 1.0, 1.0]}
  block_size: 2
  data_format: channels_first
