# On Keras 3.16.0, expect: backend-error on tensorflow
# float16 predictions raise.
format: 1
target: keras.ops.in_top_k
call:
  targets: {tensor: [1], dtype: int32, values: [0]}
  predictions: {tensor: [1, 1], dtype: float16, values: [1.0]}
  k: 1
