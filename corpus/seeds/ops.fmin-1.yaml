format: 1
target: keras.ops.fmin
call:
  x1: {tensor: [4, 1], values: [0.297, 0.664, 0.409, 0.547]}
  x2: {tensor: [4, 1], values: [0.4, 0.772, .nan, 0.676]}
