# Made up. The case that shows two findings to be one may come first, between them or last.
cases:
  silent: {at: reduce_shape, kind: static-shape, symptom: shape, trigger: ["axis: negative"]}
  loud: {at: logsumexp, target: keras.ops.logsumexp, symptom: error, signatures: [IndexError]}
  link: {at: reduce_shape, target: keras.ops.sum, symptom: error, signatures: [IndexError], trigger: ["axis: given"]}
findings: [[silent, loud, link]]
