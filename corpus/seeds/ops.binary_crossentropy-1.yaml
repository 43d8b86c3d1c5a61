format: 1
target: keras.ops.binary_crossentropy
call:
  target: {tensor: [3]}
  output: {tensor: [3, 2]}
  from_logits: false
