format: 1
target: keras.layers.SpatialDropout2D
init:
  rate: 0.92
  seed: 9
call:
  inputs: {tensor: [5, 3, 2, 4], fill: ones, static: [null, 3, 2, 4], keras_mask: {tensor: [5, 3, 2],
      dtype: bool, static: [null, 3, 2]}}
  training: true
chain:
- {object: keras.layers.Softmax, init: {axis: [2, 3, -3]}}
- {object: keras.layers.BatchNormalization, init: {axis: -1, center: false, renorm: false, renorm_clipping: null,
    renorm_momentum: 0.62, activity_regularizer: {object: keras.regularizers.L1L2, init: {l1: 0.1}}}}
- {object: keras.layers.GroupNormalization, init: {groups: 1, scale: false, beta_constraint: non_neg}}
