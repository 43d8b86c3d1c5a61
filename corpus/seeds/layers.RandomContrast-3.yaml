format: 1
target: keras.layers.RandomContrast
init:
  factor: 0.0
  value_range: {tuple: [-1, 1]}
  seed: 1
call:
  data:
    dict:
      images: {tensor: [3, 2, 1], dtype: bfloat16, fill: zeros}
  training: true
