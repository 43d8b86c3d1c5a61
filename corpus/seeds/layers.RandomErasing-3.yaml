format: 1
target: keras.layers.RandomErasing
init:
  data_format: channels_first
  dtype: mixed_float16
  bounding_box_format: rel_xyxy
call:
  data:
    dict:
      images: {tensor: [4, 3, 5, 1], static: [null, 3, null, null]}
      segmentation_masks: {tensor: [4, 1, 5, 1], dtype: uint8, values: [1, 1, 1, 2, 3, 0, 2, 1, 3, 1,
          3, 3, 2, 1, 3, 1, 3, 2, 2, 0], static: [null, 1, null, null]}
      bounding_boxes:
        dict:
          boxes: {tensor: [4, 2, 4], values: [0.324, 0.303, 0.47, 0.423, 0.386, 0.287, 0.451, 0.427, 0.345,
              0.368, 0.422, 0.496, 0.378, 0.351, 0.497, 0.461, 0.335, 0.299, 0.432, 0.413, 0.391, 0.291,
              0.411, 0.48, 0.287, 0.364, 0.429, 0.475, 0.32, 0.345, 0.436, 0.482], static: [null, null,
              4]}
          labels: {tensor: [4, 2], dtype: int32, values: [0, 2, 1, 2, 2, 0, 0, 0], static: [null, null]}
