format: 1
target: keras.layers.RandomZoom
init:
  height_factor: {tuple: [-0.9, 0.9]}
  width_factor: 0.57
  fill_mode: reflect
  bounding_box_format: xyxy
call:
  data:
    dict:
      images: {tensor: [1, 1, 3, 2], values: [-107.0, 253.0, -249.0, 2.0, -141.0, 204.0]}
      labels: {tensor: [1, 5]}
      segmentation_masks: {tensor: [1, 1, 3, 1], dtype: uint8, values: [2, 0, 3]}
      bounding_boxes:
        dict:
          boxes: {tensor: [1, 3, 4], values: [0.323, 0.307, 0.478, 0.441, 0.291, 0.348, 0.413, 0.49, 0.32,
              0.355, 0.449, 0.474]}
          labels: {tensor: [1, 3], dtype: int32, values: [3, 0, 3]}
