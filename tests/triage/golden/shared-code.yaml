# Made up. Going up has put three layers down to their base class.
cases:
  dense: {at: Layer.get_config, target: keras.layers.Dense, trigger: ["activity_regularizer: given"]}
  relu: {at: Layer.get_config, target: keras.layers.ReLU, trigger: ["activity_regularizer: given"]}
  own: {at: GRU.get_config, target: keras.layers.GRU, trigger: ["use_cudnn: given"]}
findings: [[dense, relu], [own]]
