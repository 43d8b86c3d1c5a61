format: 2
steps:
- {let: x, value: {tensor: [5, 3], static: [null, 3]}}
- {let: x_2, value: {tensor: [5, 2], static: [null, 2]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: concatenate, new: keras.layers.Concatenate}
- {let: concatenate_out, call: concatenate, args: {inputs: [{ref: dense_out}, {ref: x_2}]}}
- {let: labels, value: {tensor: [5, 3]}}
- {let: model, model: {inputs: [{ref: x}, {ref: x_2}], outputs: {dict: {out_1: {ref: concatenate_out}}}}}
- {let: backup_and_restore, new: keras.callbacks.BackupAndRestore, args: {backup_dir: {file: backup},
    save_freq: 1, double_checkpoint: true, delete_checkpoint: true}}
- {let: progbar_logger, new: keras.callbacks.ProgbarLogger}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.MeanAbsoluteError}}}
- {call: model.fit, args: {x: [{ref: x}, {ref: x_2}], y: {dict: {out_1: {ref: labels}}}, batch_size: 1,
    epochs: 4, callbacks: [{ref: backup_and_restore}, {ref: progbar_logger}], validation_data: {tuple: [
        [{tensor: [5, 3]}, {tensor: [5, 2]}], {dict: {out_1: {tensor: [5, 3]}}}]}}}
- {call: model.get_weights}
