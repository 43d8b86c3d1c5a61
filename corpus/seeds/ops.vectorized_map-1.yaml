format: 1
target: keras.ops.vectorized_map
call: {function: {function: keras.ops.isfinite}, elements: {tensor: [4, 1]}}
