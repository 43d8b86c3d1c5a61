format: 2
steps:
- {let: x, value: {tensor: [5, 1], fill: signed, static: [null, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [5, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: dense_out}}}, blocks: [{dict: {
          calls: [{ref: dense_out}], as: sequential}}]}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.ScheduleFreeAdamW, init: {beta_1: 0.1,
        use_ema: true}}, loss: {object: keras.losses.LogCosh}}}
- {call: model.save_weights, args: {filepath: {file: model.weights.json}, max_shard_size: 0.5}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: {dict: {out_1: {ref: labels}}}, sample_weight: {
      tensor: [5]}}}
- {call: model.load_weights, args: {filepath: {file: model.weights.json}}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: {dict: {out_1: {ref: labels}}}}}
- {call: model.predict, args: {x: {ref: x}, batch_size: 4, source: generator}}
