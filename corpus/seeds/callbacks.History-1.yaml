format: 2
steps:
- {let: x, value: {tensor: [5, 3], fill: signed, static: [null, 3]}}
- {let: dense, new: keras.layers.Dense, args: {units: 3}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: dense_out}}}
- {let: dense_3, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_3_out, call: dense_3, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [5, 1]}}
- {let: labels_2, value: {tensor: [5, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: dense_2_out}, {ref: dense_3_out}]}}
- {let: history, new: keras.callbacks.History}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1}},
    loss: [{object: keras.losses.MeanSquaredError}, {object: keras.losses.Huber}], metrics: [[mae], [
        mae]], loss_weights: [0.5, 0.5], weighted_metrics: [[mae], [mae]]}}
- {call: model.fit, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}], sample_weight: {tensor: [
        5]}, batch_size: 4, epochs: 4, callbacks: [{ref: history}], validation_data: {tuple: [{tensor: [
            5, 3], fill: signed}, [{tensor: [5, 1]}, {tensor: [5, 2]}]]}, source: tf.data}}
- {call: model.get_weights}
