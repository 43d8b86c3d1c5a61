format: 1
target: keras.layers.RandomRotation
init:
  factor: 0.39
  fill_mode: edge
  fill_value: 0.37
  data_format: channels_first
  bounding_box_format: xywh
call:
  data:
    dict:
      images: {tensor: [1, 3, 2], fill: negative}
      segmentation_masks: {tensor: [1, 3, 2], dtype: uint8, values: [2, 3, 0, 3, 2, 3]}
