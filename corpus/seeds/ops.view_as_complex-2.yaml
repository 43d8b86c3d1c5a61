format: 1
target: keras.ops.view_as_complex
call:
  x: {tensor: [5, 2]}
