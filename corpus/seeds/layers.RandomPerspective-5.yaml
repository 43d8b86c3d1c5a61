format: 1
target: keras.layers.RandomPerspective
init:
  scale: 1.0
  fill_value: 1.0
  bounding_box_format: rel_center_xywh
call:
  data:
    dict:
      images: {tensor: [4, 3, 5], fill: ties, static: [null, null, 5]}
      segmentation_masks: {tensor: [4, 3, 1], dtype: uint8, values: [1, 1, 2, 2, 3, 2, 1, 2, 0, 1, 0,
          0], static: [null, null, 1]}
      bounding_boxes:
        dict:
          boxes: {tensor: [3, 4], values: [0.305, 0.302, 0.429, 0.45, 0.271, 0.294, 0.454, 0.416, 0.299,
              0.275, 0.434, 0.469], static: [null, 4]}
          labels: {tensor: [3], dtype: int32, values: [3, 2, 1], static: [null]}
  training: true
