format: 1
target: keras.layers.TextVectorization
init:
  max_tokens: 4
  standardize: null
  ngrams: {tuple: [1, 2]}
  output_mode: int
  ragged: true
prepare:
  adapt: {tensor: [3], dtype: string, values: [ant, a cat  and a Dog, "The ant, the bee!"]}
call:
  inputs: {tensor: [4, 1], dtype: string, values: ["The ant, the bee!", ant, "The ant, the bee!", ""]}
