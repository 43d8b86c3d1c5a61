format: 1
target: keras.ops.solve
call:
  a: {tensor: [3, 3], values: [0.109, 0.228, -1.019, -1.099, -0.242, 0.094, -0.267, -1.064, -0.652]}
  b: {tensor: [4, 3, 5], fill: large}
