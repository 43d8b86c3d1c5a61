# On Keras 3.16.0, expect: nothing
# One backend's Dot gave (1, 2) for (1, 2, 2), which showed in Flatten. The test uses a fixture.
format: 1
target: keras.layers.Dot
init: {axes: 2}
call:
  inputs: [{tensor: [1, 2, 1]}, {tensor: [1, 2, 1]}]
chain:
  - {object: keras.layers.Flatten}
