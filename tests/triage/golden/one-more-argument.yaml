# Made up. With other sizes, the same fault needs one more argument to show.
cases:
  plain: {at: conv, trigger: ["padding: given"]}
  more: {at: conv, trigger: ["padding: given", "strides: given"]}
  more-and-raises: {at: conv, symptom: error, trigger: ["padding: given", "groups: given"]}
findings: [[plain, more], [more-and-raises]]
