format: 1
target: keras.layers.RandomHue
init:
  factor: {tuple: [0.0, 0.93]}
  value_range: {tuple: [0, 1]}
  seed: 1
  dtype: float16
  bounding_box_format: xywh
call:
  data:
    dict:
      images: {tensor: [2, 1, 3]}
