format: 1
target: keras.layers.CenterCrop
init:
  height: 2
  width: 2
  dtype: mixed_bfloat16
  bounding_box_format: rel_yxyx
call:
  data:
    dict:
      images: {tensor: [3, 6, 2, 5], dtype: int32, fill: zeros}
      bounding_boxes:
        dict:
          boxes: {tensor: [3, 1, 4], values: [0.263, 0.335, 0.497, 0.417, 0.287, 0.348, 0.492, 0.471,
              0.323, 0.293, 0.417, 0.468]}
          labels: {tensor: [3, 1], dtype: int32, fill: ties}
