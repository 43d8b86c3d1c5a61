format: 1
target: keras.layers.CutMix
init:
  seed: 6
  data_format: channels_first
call:
  data: {tensor: [1, 5, 2, 2], values: [183.0, -210.0, 187.0, -21.0, 140.0, 44.0, 1.0, -66.0, -9.0, -149.0,
      -126.0, -119.0, -60.0, -240.0, -9.0, -168.0, -207.0, 225.0, -148.0, 91.0]}
