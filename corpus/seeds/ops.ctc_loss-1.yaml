format: 1
target: keras.ops.ctc_loss
call:
  target: {tensor: [3, 2], dtype: int32, values: [3, 3, 3, 3, 3, 4]}
  output: {tensor: [3, 6, 5], fill: ties}
  target_length: {tensor: [5], dtype: int32, values: [1, 2, 1, 1, 2]}
  output_length: {tensor: [3], dtype: int32, values: [4, 4, 5]}
  mask_index: 2
