format: 1
target: keras.ops.rearrange
call: {tensor: {tensor: [4]}, pattern: "a -> (a)"}
