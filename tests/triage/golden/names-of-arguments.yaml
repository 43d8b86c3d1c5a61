# Made up. One piece of code reads both kinds of mask, but not both kinds of result.
cases:
  mask: {at: call, trigger: ["mask: given"]}
  carried: {at: call, trigger: ["keras_mask: given"]}
  state: {at: call, trigger: ["return_state: given"]}
  sequences: {at: call, trigger: ["return_sequences: given"]}
findings: [[mask, carried], [state], [sequences]]
