format: 1
target: keras.layers.RandomSaturation
init:
  factor: {tuple: [0.17, 0.78]}
  data_format: channels_first
  dtype: float32
  trainable: true
  bounding_box_format: rel_xywh
call:
  data:
    dict:
      images: {tensor: [5, 3, 2, 2], dtype: uint8, static: [null, 3, null, null]}
      labels: {tensor: [5, 1], static: [null, 1]}
      segmentation_masks: {tensor: [5, 1, 2, 2], dtype: int32, values: [1, 3, 2, 0, 2, 1, 3, 3, 0, 0,
          0, 1, 1, 2, 0, 3, 3, 2, 2, 2], static: [null, 1, null, null]}
      bounding_boxes:
        dict:
          boxes: {tensor: [5, 2, 4], values: [0.266, 0.323, 0.476, 0.418, 0.361, 0.284, 0.474, 0.485,
              0.324, 0.263, 0.496, 0.429, 0.287, 0.346, 0.472, 0.468, 0.262, 0.348, 0.427, 0.489, 0.318,
              0.31, 0.467, 0.43, 0.355, 0.363, 0.427, 0.472, 0.347, 0.344, 0.476, 0.427, 0.386, 0.366,
              0.414, 0.493, 0.26, 0.298, 0.438, 0.472], static: [null, null, 4]}
  training: false
