format: 1
target: keras.layers.GroupNormalization
init:
  groups: -1
  epsilon: 0.0046
  dtype: mixed_bfloat16
call:
  inputs: {tensor: [4, 1], dtype: float16, fill: ones}
