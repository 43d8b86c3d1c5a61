format: 1
target: keras.layers.RandomTranslation
init:
  height_factor: 0.27
  width_factor: {tuple: [-0.052, 0.42]}
  fill_mode: reflect
  interpolation: nearest
  seed: 4
  bounding_box_format: yxyx
call:
  data:
    dict:
      images: {tensor: [3, 6, 2], dtype: bfloat16, values: [-245.0, 9.0, 177.0, -57.0, 25.0, 233.0, 30.0,
          84.0, 113.0, 67.0, 57.0, -152.0, 15.0, 166.0, 242.0, 70.0, 31.0, 177.0, 191.0, -52.0, 147.0,
          27.0, -179.0, 112.0, -55.0, -139.0, -202.0, 71.0, -41.0, 83.0, -174.0, 241.0, 76.0, 220.0, 106.0,
          -226.0], static: [null, null, 2]}
      labels: {tensor: [5]}
      segmentation_masks: {tensor: [3, 6, 1], dtype: uint8, fill: tiny, static: [null, null, 1]}
  training: true
