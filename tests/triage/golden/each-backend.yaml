# Made up. Nobody has thought of empty input, so each backend fails in its own code.
cases:
  jax: {at: on_jax, trigger: ["shape: empty"]}
  torch: {at: on_torch, backends: [torch], symptom: error, trigger: ["shape: empty"]}
  other-api: {at: pad, target: keras.ops.pad, trigger: ["shape: empty"]}
findings: [[jax, torch], [other-api]]
