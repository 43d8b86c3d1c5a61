format: 1
target: keras.layers.Dense
init:
  units: 3
  activation: softmax
  kernel_initializer: ones
  bias_constraint: {object: keras.constraints.MaxNorm, init: {max_value: 1}}
  lora_rank: 2
call:
  inputs: {tensor: [3, 2, 2, 4, 5]}
  training: true
