format: 1
target: keras.initializers.Identity
init:
  gain: 1.9
call:
  shape: [1, 3]
