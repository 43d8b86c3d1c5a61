format: 1
target: keras.layers.RandomCrop
init:
  height: 6
  width: 3
  seed: 5
  data_format: channels_first
  bounding_box_format: center_xywh
call:
  data:
    dict:
      images: {tensor: [6, 5, 2], values: [101.0, 56.0, 176.0, 0.0, 37.0, 138.0, 199.0, 2.0, 11.0, 62.0,
          167.0, 57.0, 59.0, 19.0, 231.0, 254.0, 114.0, 187.0, 133.0, 238.0, 84.0, 233.0, 34.0, 26.0,
          102.0, 37.0, 180.0, 166.0, 103.0, 218.0, 106.0, 146.0, 218.0, 110.0, 14.0, 235.0, 71.0, 165.0,
          224.0, 112.0, 138.0, 52.0, 26.0, 49.0, 254.0, 141.0, 115.0, 11.0, 189.0, 141.0, 101.0, 105.0,
          149.0, 196.0, 38.0, 237.0, 43.0, 247.0, 253.0, 15.0]}
      labels: {tensor: [5]}
      segmentation_masks: {tensor: [1, 5, 2], dtype: uint8, values: [2, 3, 0, 2, 1, 2, 3, 3, 0, 0]}
      bounding_boxes:
        dict:
          boxes: {tensor: [2, 4], values: [0.686, 0.728, 0.992, 0.943, 0.635, 0.67, 0.824, 0.932]}
          labels: {tensor: [2], dtype: int32, values: [3, 1]}
