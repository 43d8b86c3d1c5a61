format: 1
target: keras.layers.RandomErasing
init:
  factor: {tuple: [0.86, 0.92]}
  scale: {tuple: [0.0, 0.25]}
  fill_value: 1.0
  value_range: [0.0, 1.0]
  bounding_box_format: rel_yxyx
call:
  data:
    dict:
      images: {tensor: [3, 2, 5, 4]}
      labels: {tensor: [3, 5], fill: zeros}
      bounding_boxes:
        dict:
          boxes: {tensor: [3, 2, 4], values: [0.39, 0.354, 0.481, 0.492, 0.298, 0.324, 0.482, 0.494, 0.353,
              0.291, 0.464, 0.485, 0.366, 0.323, 0.425, 0.435, 0.308, 0.289, 0.459, 0.42, 0.391, 0.355,
              0.448, 0.471]}
          labels: {tensor: [3, 2], dtype: int32, values: [3, 0, 1, 3, 3, 1]}
