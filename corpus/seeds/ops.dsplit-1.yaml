format: 1
target: keras.ops.dsplit
call:
  x: {tensor: [3, 1, 1], dtype: int32, fill: infinite}
  indices_or_sections: [1]
