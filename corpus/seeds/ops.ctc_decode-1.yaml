format: 1
target: keras.ops.ctc_decode
call:
  inputs: {tensor: [6, 3, 2]}
  sequence_lengths: {tensor: [6], dtype: int32, values: [1, 1, 1, 1, 1, 1]}
  strategy: beam_search
  beam_width: 4
  mask_index: 1
