format: 1
target: keras.ops.image.affine_transform
call:
  images: {tensor: [4, 2, 3, 3]}
  transform: {tensor: [4, 8], values: [0.964, -0.132, -1.115, -0.371, 0.643, -2.361, 0.0, 0.0, 1.37, -0.334,
      0.583, -0.557, 1.466, -2.028, 0.0, 0.0, 0.597, 0.026, -0.096, 0.138, 0.785, 2.275, 0.0, 0.0, 0.682,
      0.22, -1.474, -0.202, 0.879, -2.726, 0.0, 0.0]}
  interpolation: cubic
  fill_mode: reflect
  fill_value: 0.0
