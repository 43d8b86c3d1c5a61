format: 1
target: keras.layers.RandomCrop
init:
  height: 1
  width: 6
call:
  data: {tensor: [3, 6, 1], values: [-247.0, -33.0, -31.0, 77.0, 146.0, -124.0, 81.0, -86.0, 196.0, -147.0,
      59.0, 42.0, -200.0, 149.0, 205.0, 9.0, 190.0, -1.0]}
