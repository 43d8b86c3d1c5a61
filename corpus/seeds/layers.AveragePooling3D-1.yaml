format: 1
target: keras.layers.AveragePooling3D
init:
  pool_size: {tuple: [2, 2, 1]}
  strides: {tuple: [1, 1, 1]}
  padding: same
call:
  inputs: {tensor: [4, 1, 5, 3, 4], dtype: bfloat16}
