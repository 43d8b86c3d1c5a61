format: 2
steps:
- {let: x, value: {tensor: [6, 1], static: [null, 1]}}
- {let: discretization, new: keras.layers.Discretization, args: {bin_boundaries: [1.0, 2.5], num_bins: null,
    output_mode: count}}
- {let: discretization_out, call: discretization, args: {inputs: {ref: x}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: discretization_out}, style: sequential, blocks: [
      {dict: {calls: [{ref: discretization_out}], as: sequential}}]}}
- {let: again, call: keras.Model.__reduce__, args: {model: {ref: model}}}
- {call: again.predict_on_batch, args: {x: {ref: x}}}
