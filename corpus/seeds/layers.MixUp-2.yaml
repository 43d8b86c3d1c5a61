format: 1
target: keras.layers.MixUp
init:
  seed: 9
  dtype: float32
  bounding_box_format: xyxy
call:
  data:
    dict:
      images: {tensor: [6, 3, 3, 6], fill: signed}
      labels: {tensor: [6, 2], fill: ones}
      bounding_boxes:
        dict:
          boxes: {tensor: [6, 1, 4], values: [0.907, 1.012, 1.326, 1.256, 0.969, 0.907, 1.396, 1.271,
              0.983, 1.182, 1.252, 1.372, 1.065, 0.892, 1.316, 1.358, 0.974, 0.877, 1.45, 1.363, 0.962,
              1.175, 1.306, 1.392]}
          labels: {tensor: [6, 1], dtype: int32, fill: ones}
