format: 1
target: keras.layers.RandAugment
init:
  factor: 1.0
  seed: 0
  dtype: mixed_float16
  bounding_box_format: rel_yxyx
call:
  data:
    dict:
      images: {tensor: [2, 5, 2, 3, 2]}
      segmentation_masks: {tensor: [2, 5, 2, 1], dtype: uint8, values: [3, 0, 3, 2, 1, 3, 3, 1, 1, 0,
          3, 0, 3, 1, 1, 3, 0, 1, 2, 0], static: [null, 5, 2, 1]}
  training: true
