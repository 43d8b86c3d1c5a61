format: 1
target: keras.layers.RandomElasticTransform
init:
  scale: 0.94
  fill_mode: constant
  fill_value: 0.42
  value_range: {tuple: [-1, 1]}
  dtype: bfloat16
call:
  data:
    dict:
      images: {tensor: [3, 6, 4, 5], fill: some_zeros}
      labels: {tensor: [3, 1], fill: zeros}
