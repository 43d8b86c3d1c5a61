format: 1
target: keras.layers.RandomGaussianBlur
init:
  factor: 1.0
  kernel_size: {tuple: [3, 5]}
  sigma: {tuple: [0.15, 0.39]}
  seed: 2
  bounding_box_format: center_yxhw
call:
  data:
    dict:
      images: {tensor: [2, 5, 6, 3], static: [null, 5, 6, 3]}
      bounding_boxes:
        dict:
          boxes: {tensor: [2, 2, 4], values: [1.786, 1.837, 2.332, 2.367, 1.495, 1.79, 2.144, 2.219, 1.699,
              1.939, 2.203, 2.152, 1.66, 1.602, 2.42, 2.097], static: [null, null, 4]}
          labels: {tensor: [2, 2], dtype: int32, fill: ties, static: [null, null]}
