format: 1
target: keras.layers.RandomPerspective
init:
  scale: -1.0
  bounding_box_format: xyxy
call:
  data:
    dict:
      images: {tensor: [2, 4, 4, 6]}
      labels: {tensor: [2, 4]}
      bounding_boxes:
        dict:
          boxes: {tensor: [2, 3, 4], values: [1.332, 1.441, 1.872, 1.964, 1.138, 1.364, 1.802, 1.677,
              1.452, 1.37, 1.904, 1.799, 1.388, 1.252, 1.7, 1.906, 1.321, 1.106, 1.781, 1.808, 1.413,
              1.313, 1.877, 1.994]}
          labels: {tensor: [2, 3], dtype: int32, values: [0, 1, 3, 0, 3, 0]}
