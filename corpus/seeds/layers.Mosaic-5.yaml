format: 1
target: keras.layers.Mosaic
init:
  offset: {tuple: [0.52, 0.73]}
  seed: 4
  data_format: channels_first
call:
  data:
    dict:
      images: {tensor: [5, 2, 3], dtype: uint8, values: [40, 221, 230, 216, 105, 180, 163, 253, 24, 132,
          27, 1, 91, 145, 211, 181, 63, 159, 41, 198, 56, 82, 53, 214, 177, 181, 6, 200, 160, 160]}
      labels: {tensor: [5]}
then:
- data:
    dict:
      images: {tensor: [5, 4, 2], dtype: uint8, values: [40, 221, 216, 105, 163, 253, 132, 27, 91, 145,
          181, 63, 41, 198, 82, 53, 177, 181, 200, 160, 40, 221, 216, 105, 163, 253, 132, 27, 91, 145,
          181, 63, 41, 198, 82, 53, 177, 181, 200, 160]}
      labels: {tensor: [5]}
  training: true
