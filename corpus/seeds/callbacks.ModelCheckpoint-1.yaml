format: 2
steps:
- {let: x, value: {tensor: [5, 1], static: [null, 1]}}
- {let: dense, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: labels, value: {tensor: [5, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {out_1: {ref: dense_out}}}}}
- {let: model_checkpoint, new: keras.callbacks.ModelCheckpoint, args: {filepath: {file: best.keras}, monitor: loss,
    save_best_only: false, save_weights_only: false, mode: auto, save_freq: 1}}
- {let: backup_and_restore, new: keras.callbacks.BackupAndRestore, args: {backup_dir: {file: backup},
    save_freq: 3}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: {object: keras.losses.MeanAbsoluteError}, metrics: {dict: {out_1: [mae]}}, auto_scale_loss: false}}
- {call: model.fit, args: {x: {ref: x}, y: {dict: {out_1: {ref: labels}}}, epochs: 2, callbacks: [{ref: model_checkpoint},
      {ref: backup_and_restore}], validation_data: {tuple: [{tensor: [5, 1]}, {dict: {out_1: {tensor: [
                5, 2]}}}]}}}
- {call: model.get_weights}
