format: 1
target: keras.layers.TextVectorization
init:
  output_mode: tf_idf
  pad_to_max_tokens: false
  vocabulary: [the, ant, bee cat, bee]
  idf_weights: [1.5, 0.1, 0.93, 0.1]
call:
  inputs: {tensor: [3, 1], dtype: string, values: [café ant, café ant, ant], static: [null, 1]}
