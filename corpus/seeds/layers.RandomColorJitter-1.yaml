format: 1
target: keras.layers.RandomColorJitter
init:
  value_range: {tuple: [0, 1]}
  brightness_factor: 0.88
  contrast_factor: {tuple: [0.0, 0.0]}
  saturation_factor: {tuple: [0.16, 1.0]}
  hue_factor: {tuple: [0.86, 1.0]}
  seed: 0
  data_format: channels_last
  bounding_box_format: rel_center_xywh
call:
  data:
    dict:
      images: {tensor: [5, 2, 6, 3], dtype: float16}
      labels: {tensor: [5, 4]}
      segmentation_masks: {tensor: [5, 2, 6, 1], values: [3.0, 0.0, 0.0, 1.0, 1.0, 1.0, 2.0, 0.0, 2.0,
          2.0, 3.0, 2.0, 1.0, 2.0, 0.0, 0.0, 2.0, 1.0, 0.0, 0.0, 3.0, 2.0, 1.0, 3.0, 0.0, 1.0, 0.0, 1.0,
          1.0, 1.0, 3.0, 0.0, 3.0, 0.0, 2.0, 1.0, 2.0, 0.0, 3.0, 0.0, 2.0, 3.0, 2.0, 1.0, 1.0, 1.0, 0.0,
          3.0, 3.0, 1.0, 3.0, 3.0, 1.0, 2.0, 3.0, 1.0, 2.0, 1.0, 2.0, 2.0]}
