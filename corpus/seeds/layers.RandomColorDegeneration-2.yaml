format: 1
target: keras.layers.RandomColorDegeneration
init:
  factor: 0.46
  value_range: [0.0, 1.0]
  seed: 9
  bounding_box_format: rel_center_xywh
call:
  data:
    dict:
      images: {tensor: [2, 2, 3]}
      bounding_boxes:
        dict:
          boxes: {tensor: [2, 4], values: [0.321, 0.369, 0.472, 0.488, 0.317, 0.382, 0.485, 0.484]}
          labels: {tensor: [2], dtype: int32, values: [3, 2]}
  training: false
