# A real report, as format 1 first wrote it. Never update it: it must always open.
format: 1
id: concatenate-leak-9e19
aliases: []
title: "[torch, jax, numpy] `keras.layers.concatenate` dies in a raw ValueError on invalid input (axis:
  range)"
kind: leak
target: keras.layers.concatenate
targets: [keras.layers.concatenate]
backends: [torch, jax, numpy]
validity: invalid
rule: "axis: range"
status: new
hits: 2
found: "2026-12-25T07:31:44+00:00"
actual: "ValueError: axis 1 is out of bounds for array of dimension 1"
expected: "An error raised by Keras that names the problem (axis: range)."
notes:
- "Fails with `axis=1`, but not with the default, `0` and `-1`."
site: "keras/src/layers/merging/concatenate.py:103 in Concatenate._merge_function"
case:
  format: 1
  target: keras.layers.concatenate
  call:
    inputs:
    - {tensor: [1], values: [1.0]}
    axis: 1
original:
  format: 1
  target: keras.layers.concatenate
  call:
    inputs:
    - {tensor: [1, 4, 5], fill: negative, static: [null, 4, 5], keras_mask: {tensor: [1, 4], dtype: bool,
        static: [null, 4]}}
    axis: 3
results:
  torch:
    error:
      type: IndexError
      message: "Dimension out of range (expected to be in range of [-1, 0], but got 1)"
      traceback: |2-
          File "keras/src/layers/merging/concatenate.py", line 179, in concatenate
            return Concatenate(axis=axis, **kwargs)(inputs)
          File "keras/src/utils/traceback_utils.py", line 115, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 1064, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/backend/torch/layer.py", line 41, in TorchLayer.forward
            return Operation.__call__(self, *args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 115, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 65, in Operation.__call__
            return self._dispatch_call(*args, **kwargs)
          File "keras/src/ops/operation.py", line 91, in Operation._dispatch_call
            return call_fn(*args, **kwargs)
          File "keras/src/layers/merging/base_merge.py", line 247, in Merge.call
            return self._merge_function(inputs)
          File "keras/src/layers/merging/concatenate.py", line 103, in Concatenate._merge_function
            return backend.ops.numpy.concatenate(inputs, axis=self.axis)
          File "keras/src/backend/torch/ops/numpy.py", line 784, in concatenate
            return torch.cat(xs, dim=axis)
        IndexError: Dimension out of range (expected to be in range of [-1, 0], but got 1)
    stage: call
  tensorflow:
    result: "A result: [1.0]"
  jax:
    error:
      type: ValueError
      message: axis 1 is out of bounds for array of dimension 1
      traceback: |2-
          File "keras/src/layers/merging/concatenate.py", line 179, in concatenate
            return Concatenate(axis=axis, **kwargs)(inputs)
          File "keras/src/utils/traceback_utils.py", line 115, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 1064, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 115, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 65, in Operation.__call__
            return self._dispatch_call(*args, **kwargs)
          File "keras/src/ops/operation.py", line 91, in Operation._dispatch_call
            return call_fn(*args, **kwargs)
          File "keras/src/layers/merging/base_merge.py", line 247, in Merge.call
            return self._merge_function(inputs)
          File "keras/src/layers/merging/concatenate.py", line 103, in Concatenate._merge_function
            return backend.ops.numpy.concatenate(inputs, axis=self.axis)
          File "keras/src/backend/jax/ops/numpy.py", line 655, in concatenate
            return jnp.concatenate(xs, axis=axis)
          File "jax/_src/numpy/lax_numpy.py", line 4573, in concatenate
            axis = _canonicalize_axis(axis, np.ndim(arrays[0]))
        ValueError: axis 1 is out of bounds for array of dimension 1
    stage: call
  numpy:
    error:
      type: AxisError
      message: axis 1 is out of bounds for array of dimension 1
      traceback: |2-
          File "keras/src/layers/merging/concatenate.py", line 179, in concatenate
            return Concatenate(axis=axis, **kwargs)(inputs)
          File "keras/src/utils/traceback_utils.py", line 115, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 1064, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 115, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 65, in Operation.__call__
            return self._dispatch_call(*args, **kwargs)
          File "keras/src/ops/operation.py", line 91, in Operation._dispatch_call
            return call_fn(*args, **kwargs)
          File "keras/src/layers/merging/base_merge.py", line 247, in Merge.call
            return self._merge_function(inputs)
          File "keras/src/layers/merging/concatenate.py", line 103, in Concatenate._merge_function
            return backend.ops.numpy.concatenate(inputs, axis=self.axis)
          File "keras/src/backend/numpy/ops/numpy.py", line 469, in concatenate
            return np.concatenate(xs, axis=axis)
        AxisError: axis 1 is out of bounds for array of dimension 1
    stage: call
oracle: errors
symptom: error
witnesses: []
signatures: ["unchecked | concatenate | axis"]
trigger: ["axis: given", "inputs: sequence"]
environment:
  python: "3.11.7"
  keras: "3.16.0"
  numpy: "2.4.6"
  jax: "0.10.2"
  torch: "2.13.0+cpu"
  tensorflow: "2.22.0"
  platform: Linux x86_64
  kerasfuzz: "0.1.0"
draft: "480b908159232b7b"
