format: 1
target: keras.layers.ContrastLimitedAdaptiveHistogramEqualization
init:
  value_range: {tuple: [-1, 1]}
  tile_grid_size: {tuple: [3, 3]}
  dtype: mixed_bfloat16
  trainable: true
call:
  data:
    dict:
      images: {tensor: [5, 4, 6, 3]}
      labels: {tensor: [5, 2]}
  training: true
