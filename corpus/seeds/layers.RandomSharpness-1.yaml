format: 1
target: keras.layers.RandomSharpness
init:
  factor: {tuple: [0.93, 1.0]}
  bounding_box_format: yxyx
call:
  data:
    dict:
      images: {tensor: [3, 6, 6, 1, 2]}
      labels: {tensor: [3, 3]}
