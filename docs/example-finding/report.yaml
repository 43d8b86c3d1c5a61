format: 1
id: ops-fold-wrong-value-c14e
title: "[jax] `keras.ops.fold` returns the wrong shape with `stride=2`"
kind: wrong-value
target: keras.ops.fold
backends: [jax]
validity: valid
status: new
oracle: values
symptom: shape
signatures: ["~fold"]
trigger: ["shape: rank>=2", "shape: rank>=3", "shape: size 1", "stride: above 1", "stride: given"]
suspects:
- {file: keras/src/backend/jax/ops/nn.py, function: fold, line: 1950}
- {file: keras/src/backend/jax/ops/core.py, function: convert_to_tensor, line: 387}
- {file: keras/src/ops/nn.py, function: fold, line: 3376}
- {file: keras/src/ops/nn.py, function: Fold.compute_output_spec, line: 3348}
- {file: keras/src/ops/operation.py, function: Operation.__new__, line: 164}
aliases: []
targets: [keras.ops.fold]
rule: ""
hits: 2
found: "2026-12-29T18:31:40+00:00"
actual: "shape (1, 1, 2, 2)"
expected: "shape (1, 1, 1, 1), as on torch, tensorflow, numpy."
notes:
- "Fails with `stride=2` (also `(1, 2)`, `(2, 2)`, `(3, 1)` and `(1, 3)`), but not with the default."
site: "keras/src/backend/jax/ops/nn.py:1950 in fold"
test_file: keras/src/ops/nn_test.py
case:
  format: 1
  target: keras.ops.fold
  call:
    x: {tensor: [1, 1, 1], values: [1.0]}
    output_size: 1
    kernel_size: 1
    stride: 2
original:
  format: 1
  target: keras.ops.fold
  call:
    x: {tensor: [4, 2, 1]}
    output_size: 1
    kernel_size: 1
    dilation: {tuple: [2, 2]}
    stride: {tuple: [1, 3]}
results:
  torch:
    result: "[[[[1.0]]]]"
  tensorflow:
    result: "[[[[1.0]]]]"
  jax:
    result: "shape (1, 1, 2, 2)"
  numpy:
    result: "[[[[1.0]]]]"
witnesses: [torch]
environment:
  python: "3.11.7"
  keras: "3.16.0"
  numpy: "2.4.6"
  jax: "0.10.2"
  torch: "2.13.0+cpu"
  tensorflow: "2.22.0"
  platform: Linux x86_64
  kerasfuzz: "0.1.0"
draft: f75a71e5e3102c2f
