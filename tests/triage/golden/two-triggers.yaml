# Made up. One function has two faults, and a third that needs nothing.
cases:
  negative: {at: take, trigger: ["data: negative"]}
  axis: {at: take, trigger: ["axis: given"]}
  always: {at: take}
findings: [[negative], [axis], [always]]
