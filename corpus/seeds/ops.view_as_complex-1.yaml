format: 1
target: keras.ops.view_as_complex
call:
  x: {tensor: [2, 4], fill: negative}
