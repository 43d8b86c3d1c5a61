format: 1
target: keras.ops.batch_normalization
call:
  x: {tensor: [3, 3], dtype: float16}
  mean: {tensor: [3], dtype: float16}
  variance: {tensor: [3], dtype: float16}
  axis: -1
  offset: {tensor: [3], dtype: float16}
  scale: {tensor: [3], dtype: float16, fill: ones}
  epsilon: 0.0032
