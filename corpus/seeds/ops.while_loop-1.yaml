format: 1
target: keras.ops.while_loop
call:
  cond: {function: keras.ops.any}
  body: {function: keras.ops.zeros_like}
  loop_vars: {tensor: [5, 5, 4, 2]}
