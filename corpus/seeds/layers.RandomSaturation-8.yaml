format: 1
target: keras.layers.RandomSaturation
init:
  factor: {tuple: [0.24, 0.89]}
  value_range: {tuple: [0, 1, 2]}
  data_format: channels_first
  bounding_box_format: rel_xyxy
call:
  data:
    dict:
      images: {tensor: [4, 3, 2, 1]}
      bounding_boxes:
        dict:
          boxes: {tensor: [4, 1, 4], values: [0.396, 0.396, 0.488, 0.483, 0.315, 0.285, 0.439, 0.449,
              0.355, 0.281, 0.485, 0.426, 0.289, 0.319, 0.425, 0.489]}
          labels: {tensor: [4, 1], dtype: int32, values: [3, 0, 1, 3]}
