format: 1
target: keras.layers.RandomTranslation
init:
  height_factor: 0.0
  width_factor: {tuple: [0.0015, 0.61]}
  seed: 7
  bounding_box_format: center_xywh
call:
  data:
    dict:
      images: {tensor: [5, 3, 6, 2]}
      labels: {tensor: [5, 3]}
      segmentation_masks: {tensor: [5, 3, 6, 1], dtype: uint8, fill: ties}
      bounding_boxes:
        dict:
          boxes: {tensor: [5, 3, 4], values: [1.081, 0.784, 1.319, 1.497, 0.839, 0.861, 1.399, 1.279,
              1.125, 1.157, 1.238, 1.268, 1.035, 1.033, 1.263, 1.259, 0.884, 1.113, 1.262, 1.331, 0.938,
              0.884, 1.347, 1.238, 1.195, 0.889, 1.346, 1.243, 1.18, 0.908, 1.363, 1.473, 1.044, 1.042,
              1.369, 1.416, 1.068, 0.845, 1.34, 1.389, 1.188, 1.108, 1.255, 1.316, 1.192, 0.996, 1.45,
              1.338, 1.105, 1.156, 1.472, 1.41, 0.866, 0.871, 1.335, 1.275, 0.995, 1.039, 1.244, 1.318]}
          labels: {tensor: [5, 3], dtype: int32, values: [2, 1, 1, 0, 0, 3, 2, 1, 2, 0, 3, 0, 0, 3, 0]}
