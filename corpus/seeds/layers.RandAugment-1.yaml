format: 1
target: keras.layers.RandAugment
call:
  data: {tensor: [6, 3, 2, 3], fill: zeros}
  training: true
