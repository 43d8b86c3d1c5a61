format: 2
settings:
  dtype_policy: mixed_float16
steps:
- {let: x, value: {tensor: [6, 2], static: [null, 2]}}
- {let: dense, new: keras.layers.Dense, args: {units: 3}}
- {let: dense_out, call: dense, args: {inputs: {ref: x}}}
- {let: dense_2, new: keras.layers.Dense, args: {units: 1}}
- {let: dense_2_out, call: dense_2, args: {inputs: {ref: dense_out}}}
- {let: dense_3, new: keras.layers.Dense, args: {units: 2}}
- {let: dense_3_out, call: dense_3, args: {inputs: {ref: dense_out}}}
- {let: labels, value: {tensor: [6, 1]}}
- {let: labels_2, value: {tensor: [6, 2]}}
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: dense_2_out}, {ref: dense_3_out}]}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.MultiOptimizer, init: {optimizer_map: {
          object: keras.optimizers.OptimizerMap, init: {default_optimizer: {object: keras.optimizers.Muon,
              init: {learning_rate: {object: keras.optimizers.schedules.InverseTimeDecay, init: {initial_learning_rate: 0.16,
                    decay_steps: 2, decay_rate: 0.18}}, adam_beta_1: 0.31, epsilon: 0.057, exclude_embeddings: false,
                ns_steps: 4, nesterov: false}}}}, loss_scale_factor: 8.0}}, loss: {object: keras.losses.Huber}}}
- {call: model.fit, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}], batch_size: 5, epochs: 1}}
- {call: model.save_weights, args: {filepath: {file: model.weights.h5}}}
- {call: model.train_on_batch, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}]}}
- {call: model.load_weights, args: {filepath: {file: model.weights.h5}}}
- {call: model.fit, args: {x: {ref: x}, y: [{ref: labels}, {ref: labels_2}], batch_size: 5}}
- {call: model, args: {inputs: {ref: x}}}
