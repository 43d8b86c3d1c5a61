format: 1
target: keras.layers.AutoContrast
init:
  value_range: {tuple: [0, 1, 2]}
  bounding_box_format: rel_yxyx
call:
  data:
    dict:
      images: {tensor: [2, 3, 5, 2], dtype: int32, fill: tiny}
      labels: {tensor: [2, 3]}
      segmentation_masks: {tensor: [2, 3, 5, 1], dtype: int32, values: [1, 2, 3, 3, 0, 0, 0, 0, 2, 2,
          1, 2, 1, 1, 2, 1, 1, 1, 2, 2, 3, 2, 1, 2, 1, 1, 0, 1, 3, 0]}
  training: true
