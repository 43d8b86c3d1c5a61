# On Keras 3.16.0, expect: wrong-value on jax, tensorflow, torch
# Without validation data, the log has `val_` columns.
format: 2
steps:
- {let: x, value: {tensor: [1, 1], values: [1.0]}}
- {let: labels, value: {tensor: [1], values: [1.0]}}
- {let: dense, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: dense_out}}}
- {let: csvlogger, new: keras.callbacks.CSVLogger, args: {filename: {file: log.csv}}}
- {call: model.compile, args: {loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: labels}, callbacks: [{ref: csvlogger}]}}
