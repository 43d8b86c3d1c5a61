# On Keras 3.16.0, expect: wrong-value on numpy
# In half precision, the excluded `maxval` is drawn.
format: 1
target: keras.random.uniform
call:
  shape: {tuple: [1]}
  dtype: bfloat16
