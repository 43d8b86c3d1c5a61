format: 1
target: keras.layers.Dense
init:
  units: 5
  use_bias: true
  kernel_initializer: zeros
  lora_rank: 1
call:
  inputs: {tensor: [3]}
  training: true
