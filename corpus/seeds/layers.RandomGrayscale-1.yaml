format: 1
target: keras.layers.RandomGrayscale
init:
  factor: 0.012
  data_format: channels_first
  seed: 1
call:
  data: {tensor: [5, 3, 6, 4], fill: ties}
