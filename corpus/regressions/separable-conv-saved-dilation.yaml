# On Keras 3.16.0, expect: roundtrip on tensorflow
# A saved model with a tuple `dilation_rate` fails once it is loaded.
format: 1
target: keras.ops.separable_conv
call:
  inputs: {tensor: [1, 1, 1], values: [1.0]}
  depthwise_kernel: {tensor: [1, 1, 1], values: [1.0]}
  pointwise_kernel: {tensor: [1, 1, 1], values: [1.0]}
  dilation_rate: {tuple: [1]}
