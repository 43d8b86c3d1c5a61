# A real case, as format 1 first wrote it. Never update it: it must always open.
format: 1
target: keras.layers.concatenate
call:
  inputs:
  - {tensor: [1], values: [1.0]}
  axis: 1
