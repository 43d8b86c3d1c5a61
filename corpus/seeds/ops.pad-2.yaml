format: 1
target: keras.ops.pad
call:
  x: {tensor: [2, 4]}
  pad_width: {tuple: [{tuple: [2, 2]}, {tuple: [0, 2]}]}
