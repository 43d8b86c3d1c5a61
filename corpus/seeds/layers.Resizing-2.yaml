format: 1
target: keras.layers.Resizing
init:
  height: 6
  width: 6
  interpolation: nearest
  crop_to_aspect_ratio: true
  fill_value: 0.61
  bounding_box_format: rel_xywh
call:
  data:
    dict:
      images: {tensor: [5, 4, 3, 2], fill: signed, static: [null, null, null, 2]}
      labels: {tensor: [5, 4], static: [null, 4]}
      segmentation_masks: {tensor: [5, 4, 3, 1], dtype: uint8, fill: ones, static: [null, null, null,
          1]}
      bounding_boxes:
        dict:
          boxes: {tensor: [5, 1, 4], values: [0.391, 0.344, 0.477, 0.474, 0.317, 0.31, 0.471, 0.495, 0.347,
              0.326, 0.452, 0.485, 0.391, 0.367, 0.495, 0.473, 0.354, 0.284, 0.464, 0.445], static: [
              null, null, 4]}
          labels: {tensor: [5, 1], dtype: int32, values: [1, 0, 3, 0, 0], static: [null, null]}
  training: true
