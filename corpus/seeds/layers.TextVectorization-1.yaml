format: 1
target: keras.layers.TextVectorization
init:
  max_tokens: null
  vocabulary: null
prepare:
  adapt: {tensor: [3, 2], dtype: string, values: [ant, ant, ant, ant, ant, ant]}
call:
  inputs: {tensor: [1, 1], dtype: string, values: [ant]}
