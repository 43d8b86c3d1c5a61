format: 1
target: keras.layers.ContrastLimitedAdaptiveHistogramEqualization
init:
  value_range: {tuple: [-1, 1]}
  tile_grid_size: {tuple: [3, 3]}
  data_format: channels_first
  dtype: mixed_bfloat16
  trainable: true
call:
  data: {tensor: [4, 2, 5], fill: tiny}
  training: true
