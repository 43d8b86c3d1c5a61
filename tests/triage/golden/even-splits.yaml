# Made up. An even split has the suspects of whichever side was followed.
cases:
  one: {at: on_jax, undecided: true}
  other: {at: on_torch, undecided: true, backends: [jax, torch]}
  shapes: {at: on_jax, undecided: true, symptom: shape}
findings: [[one, other], [shapes]]
