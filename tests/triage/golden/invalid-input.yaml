# Made up. A missing check is no wrong result, though it is in the same function.
cases:
  invalid: {at: conv, validity: invalid, kind: leak, signatures: ["unchecked | conv | strides"]}
  valid: {at: conv}
findings: [[invalid], [valid]]
