format: 1
target: keras.ops.jvp
call:
  fun: {function: keras.ops.sin}
  primals:
  - {tensor: [5, 2, 3, 1]}
  tangents:
  - {tensor: [5, 2, 3, 2]}
  has_aux: false
