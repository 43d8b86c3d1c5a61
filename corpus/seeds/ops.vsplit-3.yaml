format: 1
target: keras.ops.vsplit
call:
  x: {tensor: [2, 5, 4, 3], dtype: int16, fill: infinite}
  indices_or_sections: {tuple: [0]}
then:
- x: {tensor: [3, 2, 2], dtype: int16, fill: infinite}
  indices_or_sections: {tuple: [0]}
