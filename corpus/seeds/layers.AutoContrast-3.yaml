format: 1
target: keras.layers.AutoContrast
init:
  trainable: true
  bounding_box_format: center_xywh
call:
  data:
    dict:
      images: {tensor: [4, 3, 1], fill: zeros}
      labels: {tensor: [1]}
      segmentation_masks: {tensor: [4, 3, 1], dtype: uint8, values: [3, 3, 3, 1, 1, 2, 2, 0, 2, 3, 2,
          2]}
      bounding_boxes:
        dict:
          boxes: {tensor: [6, 4], values: [0.352, 0.313, 0.422, 0.426, 0.28, 0.272, 0.478, 0.462, 0.352,
              0.313, 0.422, 0.426, 0.28, 0.272, 0.478, 0.462, 0.352, 0.313, 0.422, 0.426, 0.28, 0.272,
              0.478, 0.462]}
          labels: {tensor: [6], dtype: int32, values: [2, 0, 2, 0, 2, 0]}
  training: true
then:
- data:
    dict:
      images: {tensor: [4, 3, 1], fill: zeros}
      labels: {tensor: [1]}
      segmentation_masks: {tensor: [4, 3, 1], dtype: uint8, values: [3, 3, 3, 1, 1, 2, 2, 0, 2, 3, 2,
          2]}
      bounding_boxes:
        dict:
          boxes: {tensor: [6, 5], values: [0.352, 0.313, 0.422, 0.426, 0.28, 0.272, 0.478, 0.462, 0.352,
              0.313, 0.422, 0.426, 0.28, 0.272, 0.478, 0.462, 0.352, 0.313, 0.422, 0.426, 0.28, 0.272,
              0.478, 0.462, 0.352, 0.313, 0.422, 0.426, 0.28, 0.272]}
          labels: {tensor: [6], dtype: int32, values: [2, 0, 2, 0, 2, 0]}
  training: false
