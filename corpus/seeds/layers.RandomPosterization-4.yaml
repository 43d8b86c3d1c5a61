format: 1
target: keras.layers.RandomPosterization
init:
  factor: 7
  value_range: {tuple: [0, 1, 2]}
  data_format: channels_first
  seed: 9
  dtype: mixed_bfloat16
  bounding_box_format: xywh
call:
  data:
    dict:
      images: {tensor: [4, 4, 5, 2], dtype: uint8, fill: ties}
      labels: {tensor: [4, 5], fill: ones}
      segmentation_masks: {tensor: [4, 1, 5, 2], values: [1.0, 0.0, 0.0, 3.0, 1.0, 2.0, 1.0, 1.0, 3.0,
          0.0, 1.0, 0.0, 3.0, 2.0, 0.0, 1.0, 1.0, 0.0, 2.0, 3.0, 0.0, 0.0, 1.0, 2.0, 1.0, 0.0, 3.0, 1.0,
          1.0, 2.0, 0.0, 0.0, 2.0, 3.0, 1.0, 2.0, 0.0, 2.0, 0.0, 0.0]}
  training: false
