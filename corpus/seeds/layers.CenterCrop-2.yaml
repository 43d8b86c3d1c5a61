format: 1
target: keras.layers.CenterCrop
init:
  height: 2
  width: 0
  bounding_box_format: yxyx
call:
  data:
    dict:
      images: {tensor: [3, 1, 4, 6]}
      labels: {tensor: [3, 5], fill: some_zeros}
      segmentation_masks: {tensor: [3, 1, 4, 1], dtype: uint8, values: [2, 1, 1, 1, 1, 3, 0, 3, 1, 2,
          0, 1]}
