format: 1
target: keras.layers.CenterCrop
init:
  height: 2
  width: 3
  bounding_box_format: center_yxhw
call:
  data:
    dict:
      images: {tensor: [3, 1, 5, 2], dtype: bfloat16, values: [67.0, 75.0, -11.0, 198.0, -224.0, -232.0,
          -118.0, 29.0, 92.0, -83.0, 178.0, -146.0, 232.0, 176.0, 246.0, -227.0, -116.0, 116.0, -51.0,
          39.0, -36.0, -240.0, -33.0, -216.0, 191.0, 211.0, 174.0, 247.0, 52.0, -152.0]}
      labels: {tensor: [3, 5], fill: ones}
      segmentation_masks: {tensor: [3, 1, 5, 1], dtype: uint8, values: [0, 3, 3, 3, 1, 2, 1, 0, 2, 0,
          1, 2, 1, 2, 0]}
      bounding_boxes:
        dict:
          boxes: {tensor: [3, 2, 4], values: [0.26, 0.383, 0.412, 0.487, 0.342, 0.301, 0.485, 0.444, 0.27,
              0.39, 0.494, 0.415, 0.364, 0.333, 0.461, 0.429, 0.387, 0.371, 0.432, 0.447, 0.321, 0.355,
              0.465, 0.48]}
          labels: {tensor: [3, 2], dtype: int32, values: [2, 3, 3, 0, 2, 1]}
  training: true
