format: 1
target: keras.layers.AutoContrast
init:
  bounding_box_format: center_yxhw
call:
  data:
    dict:
      images: {tensor: [2, 3, 5, 2], dtype: int32}
      labels: {tensor: [2, 3]}
      segmentation_masks: {tensor: [2, 3, 5, 1], dtype: int32, values: [1, 2, 3, 3, 0, 0, 0, 0, 2, 2,
          1, 2, 1, 1, 2, 1, 1, 1, 2, 2, 3, 2, 1, 2, 1, 1, 0, 1, 3, 0]}
  training: true
