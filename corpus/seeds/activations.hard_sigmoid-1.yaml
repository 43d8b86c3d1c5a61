format: 1
target: keras.activations.hard_sigmoid
call:
  x: {tensor: [2, 4], dtype: bfloat16}
