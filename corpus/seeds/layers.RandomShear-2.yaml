format: 1
target: keras.layers.RandomShear
settings:
  image_data_format: channels_first
init:
  x_factor: {tuple: [0.0, 0.51]}
  y_factor: 0.041
  fill_mode: reflect
  data_format: channels_first
  seed: 8
  dtype: float32
  bounding_box_format: rel_xyxy
call:
  data:
    dict:
      images: {tensor: [5, 4, 1], dtype: bfloat16}
      segmentation_masks: {tensor: [1, 4, 1], dtype: int32, values: [1, 0, 3, 3]}
  training: true
