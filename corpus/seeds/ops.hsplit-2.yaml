format: 1
target: keras.ops.hsplit
call:
  x: {tensor: [5], dtype: int8, fill: signed}
  indices_or_sections: 6
