# On Keras 3.16.0, expect: wrong-value on numpy, tensorflow
# Two backends treat the border unlike the other two.
format: 1
target: keras.ops.image.sobel_edges
call:
  images: {tensor: [1, 2, 2, 1], values: [1.0, 1.0, 1.0, 2.0]}
