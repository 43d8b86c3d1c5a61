format: 1
target: keras.layers.Equalization
init:
  value_range: {tuple: [-1, 1]}
  bins: 256
  trainable: false
call:
  data:
    dict:
      images: {tensor: [6, 2, 4]}
      labels: {tensor: [2], fill: tiny}
      segmentation_masks: {tensor: [6, 2, 1], dtype: int32, values: [1, 0, 3, 2, 0, 3, 2, 2, 1, 1, 0,
          1]}
  training: false
