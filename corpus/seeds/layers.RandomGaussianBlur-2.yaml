format: 1
target: keras.layers.RandomGaussianBlur
init:
  kernel_size: 3
  dtype: float32
call:
  data:
    dict:
      images: {tensor: [6, 4, 3], fill: ties}
      labels: {tensor: [4]}
      segmentation_masks: {tensor: [6, 4, 1], dtype: uint8, values: [1, 2, 0, 2, 3, 2, 3, 1, 2, 1, 0,
          2, 0, 2, 3, 1, 0, 1, 3, 3, 3, 1, 0, 3]}
