format: 1
target: keras.layers.Dense
init:
  units: 3
  kernel_constraint: {object: keras.constraints.MaxNorm, init: {max_value: 1}}
  lora_rank: 1
  dtype: bfloat16
call:
  inputs: {tensor: [4, 1], fill: ones, static: [null, 1]}
