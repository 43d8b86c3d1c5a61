format: 1
target: keras.ops.lstsq
call:
  a: {tensor: [3, 4], values: [-0.31, -0.841, 0.288, 1.23, -0.937, -1.148, -0.336, -0.399, 0.599, -0.283,
      -1.715, 0.541]}
  b: {tensor: [3], fill: large}
  rcond: 0.6
