format: 1
target: keras.layers.RandomGrayscale
init:
  factor: -1.0
  seed: 0
call:
  data:
    dict:
      images: {tensor: [5, 3, 3], fill: signed}
      segmentation_masks: {tensor: [5, 3, 1], dtype: uint8, fill: halves}
  training: true
