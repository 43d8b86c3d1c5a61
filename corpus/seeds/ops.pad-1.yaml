format: 1
target: keras.ops.pad
call:
  x: {tensor: [4]}
  pad_width: {tuple: [{tuple: [2, 0]}, {tuple: [0, 0]}]}
  mode: constant
