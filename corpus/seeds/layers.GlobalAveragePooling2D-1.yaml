format: 1
target: keras.layers.GlobalAveragePooling2D
call:
  inputs: {tensor: [4, 2, 1, 3], fill: negative}
then:
- inputs: {tensor: [5, 2, 3, 3], fill: negative}
