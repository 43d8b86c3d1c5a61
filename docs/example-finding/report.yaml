format: 1
id: ops-count_nonzero-wrong-value-6fc3
aliases: []
title: "[torch] `keras.ops.count_nonzero` returns the wrong shape with `axis=0`"
kind: wrong-value
target: keras.ops.count_nonzero
targets: [keras.ops.count_nonzero]
backends: [torch]
validity: valid
rule: ""
status: new
hits: 1
found: "2026-12-27T06:49:05+00:00"
actual: "shape (2, 1)"
expected: "shape (1, 2), as `np.count_nonzero` gives."
notes:
- "Fails with `axis=0` (also `-3`), but not with the default, `2` or `None`."
- "Of the sizes tried, it fails only if axis 2 of `x` is longer than 1."
site: "keras/src/backend/torch/ops/numpy.py:827 in count_nonzero"
case:
  format: 1
  target: keras.ops.count_nonzero
  call:
    x: {tensor: [1, 1, 2], values: [1.0, 1.0]}
    axis: 0
original:
  format: 1
  target: keras.ops.count_nonzero
  call:
    x: {tensor: [1, 3, 5, 4], fill: halves}
    axis: -4
results:
  torch:
    result: "shape (2, 1)"
  tensorflow:
    result: "[[1, 1]]"
  jax:
    result: "[[1, 1]]"
  numpy:
    result: "[[1, 1]]"
oracle: values
symptom: shape
witnesses: []
signatures: ["~countnonzero", "~count_nonzero"]
trigger: ["axis: given", "shape: rank>=2", "shape: rank>=3", "shape: several", "shape: size 1"]
environment:
  python: "3.11.7"
  keras: "3.16.0"
  numpy: "2.4.6"
  torch: "2.13.0+cpu"
  tensorflow: "2.22.0"
  jax: "0.10.2"
  platform: Linux x86_64
  kerasfuzz: "0.1.0"
draft: "6b78bbd0eedf4a6c"
