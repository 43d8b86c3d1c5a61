format: 1
target: keras.layers.RandomZoom
init:
  height_factor: 0.41
  width_factor: {tuple: [-0.77, 0.66]}
  fill_mode: edge
  seed: 0
  fill_value: 0.0
  data_format: channels_last
  bounding_box_format: yxyx
call:
  data:
    dict:
      images: {tensor: [3, 1, 6, 4]}
      labels: {tensor: [3, 2]}
  training: true
