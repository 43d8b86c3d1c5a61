format: 1
target: keras.layers.Cropping3D
init:
  cropping: {tuple: [{tuple: [1, 1]}, {tuple: [0, 0]}, {tuple: [1, 0]}]}
call:
  inputs: {tensor: [3, 4, 1, 5, 6], fill: signed, static: [null, 4, 1, 5, 6]}
chain:
- {object: keras.layers.Softmax, init: {axis: {tuple: [4, 1, 2, -2]}}}
