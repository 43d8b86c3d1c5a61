format: 2
steps:
- {let: x, value: {tensor: [4, 3, 2], fill: zeros, static: [null, 3, 2]}}
- {let: masking, new: keras.layers.Masking, args: {mask_value: 0.0}}
- {let: masking_out, call: masking, args: {inputs: {ref: x}}}
- {let: sigmoid, call: keras.ops.sigmoid, args: {x: {ref: masking_out}}}
- {let: labels, value: {tensor: [4, 3, 2]}}
- {let: model, model: {inputs: {dict: {in_1: {ref: x}}}, outputs: {dict: {out_1: {ref: sigmoid}}}, blocks: [
      {dict: {calls: [{ref: masking_out}], as: functional}}]}}
- {call: model.compile, args: {optimizer: {object: keras.optimizers.SGD, init: {learning_rate: 0.1, momentum: 0.9}},
    loss: {object: keras.losses.MeanSquaredError}}}
- {call: model.save, args: {filepath: {file: model.h5}}}
- {let: again, call: keras.saving.load_model, args: {filepath: {file: model.h5}}}
- {call: again.train_on_batch, args: {x: {dict: {in_1: {ref: x}}}, y: {dict: {out_1: {ref: labels}}}}}
- {call: again.predict_on_batch, args: {x: {dict: {in_1: {ref: x}}}}}
