format: 1
target: keras.layers.Resizing
init:
  height: 1
  width: 6
  crop_to_aspect_ratio: true
  pad_to_aspect_ratio: true
  fill_value: 0.94
call:
  data:
    dict:
      images: {tensor: [2, 4, 5], values: [149.0, -102.0, 38.0, 123.0, -190.0, -112.0, -135.0, -16.0,
          13.0, 122.0, 238.0, 142.0, -230.0, 178.0, -212.0, 94.0, 230.0, -236.0, -19.0, -85.0, -231.0,
          -45.0, 174.0, -32.0, 191.0, 39.0, 145.0, -207.0, 20.0, 40.0, -27.0, 41.0, 166.0, 65.0, -35.0,
          -87.0, -59.0, 193.0, -14.0, -205.0]}
      labels: {tensor: [2]}
