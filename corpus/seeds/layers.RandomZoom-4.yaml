format: 1
target: keras.layers.RandomZoom
init:
  height_factor: {tuple: [-0.9, 0.9]}
  width_factor: 0.57
  fill_mode: reflect
  data_format: channels_first
  bounding_box_format: rel_yxyx
call:
  data:
    dict:
      images: {tensor: [4, 1, 3, 2], values: [-107.0, 253.0, -249.0, 2.0, -141.0, 204.0, 77.0, -19.0,
          101.0, -195.0, 120.0, 12.0, 13.0, -123.0, 167.0, -75.0, 173.0, 45.0, 189.0, -38.0, 152.0, -107.0,
          125.0, 65.0]}
      labels: {tensor: [4, 6]}
      segmentation_masks: {tensor: [4, 1, 3, 2], dtype: uint8, values: [2, 2, 0, 0, 3, 0, 3, 3, 0, 0,
          0, 3, 3, 3, 2, 0, 3, 0, 3, 2, 1, 2, 1, 3]}
      bounding_boxes:
        dict:
          boxes: {tensor: [4, 3, 4], values: [0.282, 0.289, 0.456, 0.416, 0.348, 0.365, 0.46, 0.434, 0.262,
              0.274, 0.49, 0.445, 0.31, 0.288, 0.489, 0.493, 0.36, 0.283, 0.488, 0.471, 0.277, 0.377,
              0.474, 0.46, 0.39, 0.294, 0.492, 0.462, 0.264, 0.304, 0.43, 0.471, 0.385, 0.373, 0.453,
              0.447, 0.278, 0.265, 0.428, 0.469, 0.394, 0.395, 0.489, 0.423, 0.345, 0.366, 0.468, 0.427]}
          labels: {tensor: [4, 3], dtype: int32, values: [3, 0, 3, 1, 0, 2, 3, 2, 3, 1, 1, 3]}
