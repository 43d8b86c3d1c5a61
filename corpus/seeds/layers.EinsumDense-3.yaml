format: 1
target: keras.layers.EinsumDense
init:
  equation: "abc,cd->adb"
  output_shape: {tuple: [3, null]}
  bias_axes: z
  kernel_initializer: {object: keras.initializers.Constant, init: {value: 0.5}}
call:
  inputs: {tensor: [2, 3, 2]}
  training: true
