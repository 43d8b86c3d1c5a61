format: 1
target: keras.ops.diagonal
call:
  x: {tensor: [1, 4, 5], dtype: int32, fill: zeros, static: [null, null, null]}
  axis1: 2
  axis2: -3
then:
- x: {tensor: [2, 3, 7], dtype: int32, fill: zeros}
  axis1: 2
  axis2: -3
