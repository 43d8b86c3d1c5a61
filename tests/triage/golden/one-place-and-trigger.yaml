# Made up. An op and its layer fail in one function, for one reason, in two ways.
cases:
  op: {at: conv, trigger: ["padding: given", "shape: several"]}
  layer: {at: conv, target: keras.layers.Conv2D, trigger: ["padding: given"]}
  raises: {at: conv, kind: backend-error, symptom: error, trigger: ["padding: given"]}
findings: [[op, layer, raises]]
