format: 1
target: keras.layers.Cropping2D
init:
  cropping: {tuple: [{tuple: [2, 1]}, {tuple: [0, 2]}]}
call:
  inputs: {tensor: [1, 3, 6, 1]}
