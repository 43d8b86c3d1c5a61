format: 2
steps:
- {let: x, value: {tensor: [5, 3], static: [null, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [5, 2]}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {ref: dense_out}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.ScheduleFreeAdamW}, loss: {object: keras.losses.LogCosh}}}
- {call: model.fit, args: {x: {dict: {in_1: {ref: x}}}, y: {ref: labels}, sample_weight: {tensor: [5]},
    batch_size: 2, epochs: 2}}
- {call: model.save, args: {filepath: {file: model.keras}}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model.keras}}}
- {call: again.fit, args: {x: {dict: {in_1: {ref: x}}}, y: {ref: labels}, sample_weight: {tensor: [5],
      fill: some_zeros}, batch_size: 4, epochs: 2}}
- {call: again.predict, args: {x: {dict: {in_1: {ref: x}}}, source: DataLoader}}
