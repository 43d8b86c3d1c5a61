format: 2
steps:
- {let: x, value: {tensor: [4, 1], static: [null, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 2, activity_regularizer: l2}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [4, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: dense_2_out}}}}}
- {let: backup_and_restore, new: keras.callbacks.BackupAndRestore, args: {backup_dir: {file: backup},
    delete_checkpoint: false}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.Huber}, steps_per_execution: 3}}
- {call: model.fit, args: {x: {ref: x}, y: {dict: {out_1: {ref: labels}}}, epochs: 4, callbacks: [{ref: backup_and_restore}],
    validation_data: {tuple: [{tensor: [4, 1]}, {dict: {out_1: {tensor: [4, 2]}}}]}, source: generator}}
- {call: model.get_weights}
