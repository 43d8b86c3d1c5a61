format: 2
steps:
- {let: x, value: {tensor: [5, 1], static: [null, 1]}}
- {let: x_2, value: {tensor: [5, 2], static: [null, 2]}}
- {let: dense, new: keras.layers.Dense, args: {units: 3}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: concatenate, new: keras.layers.Concatenate}
- {let: concatenate_out, call: concatenate, args: {inputs: [{ref: dense_out}, {ref: x_2}]}}
- {let: labels, value: {tensor: [5, 5]}}
- {let: model, model: {inputs: [{ref: x}, {ref: x_2}], outputs: {dict: {out_1: {ref: concatenate_out}}}}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.Adafactor, init: {learning_rate: 0.9}},
    loss: {object: keras.losses.MeanSquaredError}, weighted_metrics: {dict: {out_1: [{object: keras.metrics.RootMeanSquaredError}]}}}}
- {call: model.fit, args: {x: [{ref: x}, {ref: x_2}], y: {dict: {out_1: {ref: labels}}}}}
- {call: model.save, args: {filepath: {file: model.h5}}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model.h5}}}
- {call: again.train_on_batch, args: {x: [{ref: x}, {ref: x_2}], y: {dict: {out_1: {ref: labels}}}}}
- {call: again.predict_on_batch, args: {x: [{ref: x}, {ref: x_2}]}}
