format: 1
target: keras.layers.TextVectorization
init:
  standardize: lower
  split: null
  ngrams: {tuple: [1, 2]}
  output_mode: int
prepare:
  adapt: {tensor: [3], dtype: string, values: ["The ant, the bee!", bee cat ant, a cat  and a Dog]}
call:
  inputs: {tensor: [4, 1], dtype: string, values: ["The ant, the bee!", ant, "The ant, the bee!", ""]}
