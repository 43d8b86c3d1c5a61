format: 1
target: keras.layers.RandomColorJitter
settings:
  image_data_format: channels_first
init:
  brightness_factor: {tuple: [-0.81, 0.36]}
  contrast_factor: {tuple: [0.0, 0.09]}
  hue_factor: {tuple: [0.0, 0.24]}
  seed: 4
  bounding_box_format: xyxy
call:
  data:
    dict:
      images: {tensor: [3, 5, 4]}
      labels: {tensor: [5], fill: some_zeros}
      bounding_boxes:
        dict:
          boxes: {tensor: [2, 4], values: [0.647, 0.728, 0.984, 0.981, 0.786, 0.688, 0.908, 0.935]}
          labels: {tensor: [2], dtype: int32, values: [0, 2]}
