format: 1
target: keras.layers.RandomSaturation
init:
  factor: {tuple: [0.0, 0.4]}
  seed: 2
call:
  data:
    dict:
      images: {tensor: [2, 4, 6, 3]}
      labels: {tensor: [2, 3], fill: some_zeros}
      segmentation_masks: {tensor: [2, 4, 6, 1], dtype: uint8, values: [3, 1, 0, 1, 1, 2, 1, 2, 2, 1,
          3, 2, 2, 1, 0, 3, 2, 2, 1, 1, 3, 1, 2, 3, 2, 1, 0, 3, 0, 3, 3, 2, 3, 0, 1, 1, 2, 2, 3, 3, 3,
          1, 0, 2, 3, 1, 1, 0]}
  training: false
