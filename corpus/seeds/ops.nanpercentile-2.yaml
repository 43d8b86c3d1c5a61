format: 1
target: keras.ops.nanpercentile
call:
  x: {tensor: [4, 2, 3], values: [.nan, 0.856, 0.226, .nan, .nan, .nan, .nan, 0.318, .nan, .nan, 0.135,
      .nan, 0.824, 0.153, 0.424, 0.261, 0.679, 0.302, .nan, 0.426, 0.566, 0.783, 0.498, 0.726]}
  q: [0.0, 29.0, 58.0]
