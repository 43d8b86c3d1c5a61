format: 1
id: ops-tri-wrong-value-e138
title: "[torch] `keras.ops.tri` returns the wrong shape with `M=0`"
kind: wrong-value
target: keras.ops.tri
backends: [torch]
validity: valid
status: new
oracle: values
symptom: shape
signatures: []
trigger: ["M: zero"]
trigger_tested: true
suspects:
- {file: keras/src/backend/torch/ops/numpy.py, function: tri, line: 2224}
- {file: keras/src/ops/numpy.py, function: tri, line: 8547}
aliases: []
targets: [keras.ops.tri]
rule: ""
hits: 1
found: "2027-01-01T01:35:21+00:00"
actual: "shape (1, 1)"
expected: "shape (1, 0), as `np.tri` gives."
notes:
- "Fails with `N=1` (also `3`, `2` and `4`), but not with `0`."
- "Fails with `M=0`, but not with the default, `3`, `2` or `4`."
site: "keras/src/backend/torch/ops/numpy.py:2224 in tri"
test_file: keras/src/ops/numpy_test.py
case:
  format: 1
  target: keras.ops.tri
  call:
    N: 1
    M: 0
original:
  format: 1
  target: keras.ops.tri
  call:
    N: 4
    M: 0
    k: -1
    dtype: int8
results:
  torch:
    result: "shape (1, 1)"
  tensorflow:
    result: "[[]]"
  jax:
    result: "[[]]"
  numpy:
    result: "[[]]"
witnesses: []
environment:
  python: "3.11.7"
  keras: "3.16.0"
  numpy: "2.4.6"
  jax: "0.10.2"
  torch: "2.13.0+cpu"
  tensorflow: "2.22.0"
  platform: Linux x86_64
  kerasfuzz: "0.1.0"
draft: "347e918e41b6899b"
