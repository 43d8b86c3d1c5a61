format: 1
target: keras.layers.RandomPerspective
init:
  factor: {tuple: [0.0, 0.94]}
  scale: 0.0
  interpolation: nearest
  fill_value: 0.75
  data_format: channels_last
  dtype: mixed_float16
  bounding_box_format: center_yxhw
call:
  data:
    dict:
      images: {tensor: [4, 2, 3]}
      labels: {tensor: [4]}
      segmentation_masks: {tensor: [4, 2, 1], dtype: uint8, values: [3, 3, 0, 3, 2, 1, 3, 2]}
      bounding_boxes:
        dict:
          boxes: {tensor: [3, 4, 2], values: [0.673, 0.581, 0.992, 0.971, 0.772, 0.742, 0.978, 0.824,
              0.54, 0.781, 0.978, 0.966, 0.673, 0.581, 0.992, 0.971, 0.772, 0.742, 0.978, 0.824, 0.54,
              0.781, 0.978, 0.966]}
          labels: {tensor: [3], dtype: int32, fill: ones}
  training: false
