format: 1
target: keras.layers.TextVectorization
init:
  max_tokens: 6
  standardize: strip_punctuation
  ngrams: 1
  output_mode: int
  output_sequence_length: 3
  pad_to_max_tokens: false
  vocabulary: null
  dtype: mixed_bfloat16
prepare:
  adapt: {tensor: [3], dtype: string, values: [a cat  and a Dog, bee cat ant, "The ant, the bee!"]}
call:
  inputs: {tensor: [5], dtype: string, fill: signed}
  training: false
