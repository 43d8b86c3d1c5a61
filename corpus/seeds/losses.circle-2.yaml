format: 1
target: keras.losses.circle
call:
  y_true: {tensor: [1], dtype: uint8, values: [1]}
  y_pred: {tensor: [1, 3], values: [0.827, 0.255, 0.501]}
  ref_embeddings: {tensor: [1, 3], values: [0.871, -0.35, 0.345]}
  gamma: 190.0
  margin: 0.59
then:
- y_true: {tensor: [3], dtype: uint8, values: [1, 1, 1]}
  y_pred: {tensor: [3, 3], values: [0.827, 0.255, 0.501, 0.827, 0.255, 0.501, 0.827, 0.255, 0.501]}
  ref_labels: {tensor: [1], dtype: int32, fill: tiny}
  ref_embeddings: {tensor: [1, 3], values: [0.871, -0.35, 0.345]}
  gamma: 190.0
  margin: 0.59
