format: 1
target: keras.ops.nanpercentile
call:
  x: {tensor: [1, 2, 3, 5], values: [0.609, 0.856, 0.226, 0.531, 0.395, .nan, .nan, 0.318, 0.598, 0.73,
      0.135, .nan, 0.824, 0.153, .nan, .nan, 0.679, 0.302, .nan, 0.426, 0.566, 0.783, 0.498, 0.726, 0.888,
      0.405, .nan, 0.767, .nan, 0.368], static: [null, null, null, null]}
  q: {tensor: [2], fill: zeros, static: [null]}
  axis: -3
  method: cubic
  keepdims: true
