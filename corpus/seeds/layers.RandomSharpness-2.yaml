format: 1
target: keras.layers.RandomSharpness
init:
  factor: 0.095
  bounding_box_format: yxyx
call:
  data:
    dict:
      images: {tensor: [3, 6, 6, 1]}
      labels: {tensor: [3, 3]}
