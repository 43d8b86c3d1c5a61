format: 2
steps:
- {let: x, value: {tensor: [7, 4], dtype: int32, values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], static: [null, 4]}}
- {let: embedding, new: keras.layers.Embedding, args: {input_dim: 1, output_dim: 4, mask_zero: true, lora_rank: 2}}
- {let: embedding_out, call: embedding, args: {inputs: {ref: x}}}
- {let: time_distributed, new: keras.layers.TimeDistributed, args: {layer: {object: keras.layers.Dense,
      init: {units: 1, activation: relu}}}}
- {let: time_distributed_out, call: time_distributed, args: {inputs: {ref: embedding_out}}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {ref: time_distributed_out}, style: subclassed}}
- {call: model.predict_on_batch, args: {x: {dict: {in_1: {ref: x}}}}}
