format: 1
target: keras.layers.Resizing
init:
  height: 7
  width: 6
  pad_to_aspect_ratio: true
  fill_value: 0.94
  antialias: true
call:
  data:
    dict:
      images: {tensor: [2, 6, 3, 3], fill: zeros}
      labels: {tensor: [2, 5]}
      segmentation_masks: {tensor: [2, 6, 3, 1], dtype: uint8, values: [0, 1, 3, 2, 0, 3, 3, 1, 2, 0,
          3, 2, 2, 2, 0, 1, 0, 3, 0, 2, 0, 0, 0, 0, 2, 1, 1, 3, 3, 2, 2, 3, 1, 1, 1, 1]}
  training: true
