# Real errors, recorded by capture.py.
batchnorm-mask:
- case:
    format: 1
    target: keras.layers.BatchNormalization
    init:
      center: false
      scale: false
    call:
      inputs: {tensor: [2, 3]}
      mask: {tensor: [4], dtype: bool}
      training: true
  kind: leak
  symptom: error
  label:
    validity: invalid
    rule: "mask: shape"
  site: {file: keras/src/layers/normalization/batch_normalization.py, line: 342, function: BatchNormalization.call,
    code: ""}
  errors:
    torch:
      type: RuntimeError
      message: "The expanded size of the tensor (2) must match the existing size (4) at non-singleton
        dimension 0.  Target sizes: [2, 3].  Tensor sizes: [4, 1]"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 1064, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/backend/torch/layer.py, line: 41, function: TorchLayer.forward, code: "return
          Operation.__call__(self, *args, **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 65, function: Operation.__call__, code: "return self._dispatch_call(*args,
          **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 91, function: Operation._dispatch_call, code: "return
          call_fn(*args, **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 372, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 451, function: BatchNormalization._moments,
        code: "mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))"}
      - {file: keras/src/ops/numpy.py, line: 1905, function: broadcast_to, code: "return backend.ops.numpy.broadcast_to(x,
          shape)"}
      - {file: keras/src/backend/torch/ops/numpy.py, line: 740, function: broadcast_to, code: "return
          torch.broadcast_to(x, shape)"}
      deliberate: false
      traceback: |2-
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
          File "keras/src/layers/normalization/batch_normalization.py", line 372, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 451, in BatchNormalization._moments
            mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))
          File "keras/src/ops/numpy.py", line 1905, in broadcast_to
            return backend.ops.numpy.broadcast_to(x, shape)
          File "keras/src/backend/torch/ops/numpy.py", line 740, in broadcast_to
            return torch.broadcast_to(x, shape)
        RuntimeError: The expanded size of the tensor (2) must match the existing size (4) at non-singleton dimension 0.  Target sizes: [2, 3].  Tensor sizes: [4, 1]
    tensorflow:
      type: InvalidArgumentError
      message: "{{function_node __wrapped__BroadcastTo_device_/job:localhost/replica:0/task:0/device:CPU:0}}
        Incompatible shapes: [4,1] vs. [2,3] [Op:BroadcastTo]"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 1064, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 65, function: Operation.__call__, code: "return self._dispatch_call(*args,
          **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 91, function: Operation._dispatch_call, code: "return
          call_fn(*args, **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 372, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 451, function: BatchNormalization._moments,
        code: "mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))"}
      - {file: keras/src/ops/numpy.py, line: 1905, function: broadcast_to, code: "return backend.ops.numpy.broadcast_to(x,
          shape)"}
      - {file: keras/src/backend/tensorflow/ops/numpy.py, line: 1189, function: broadcast_to, code: "return
          tf.broadcast_to(x, shape)"}
      deliberate: false
      traceback: |2-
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
          File "keras/src/layers/normalization/batch_normalization.py", line 372, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 451, in BatchNormalization._moments
            mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))
          File "keras/src/ops/numpy.py", line 1905, in broadcast_to
            return backend.ops.numpy.broadcast_to(x, shape)
          File "keras/src/backend/tensorflow/ops/numpy.py", line 1189, in broadcast_to
            return tf.broadcast_to(x, shape)
          File "tensorflow/python/eager/execute.py", line 53, in quick_execute
            tensors = pywrap_tfe.TFE_Py_Execute(ctx._handle, device_name, op_name,
        InvalidArgumentError: {{function_node __wrapped__BroadcastTo_device_/job:localhost/replica:0/task:0/device:CPU:0}} Incompatible shapes: [4,1] vs. [2,3] [Op:BroadcastTo]
    jax:
      type: ValueError
      message: "Incompatible types for broadcasting: input type=bool[4,1] and requested type=bool[2,3]"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 1064, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 65, function: Operation.__call__, code: "return self._dispatch_call(*args,
          **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 91, function: Operation._dispatch_call, code: "return
          call_fn(*args, **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 372, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 451, function: BatchNormalization._moments,
        code: "mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))"}
      - {file: keras/src/ops/numpy.py, line: 1905, function: broadcast_to, code: "return backend.ops.numpy.broadcast_to(x,
          shape)"}
      - {file: keras/src/backend/jax/ops/numpy.py, line: 615, function: broadcast_to, code: "return jnp.broadcast_to(x,
          shape)"}
      deliberate: false
      traceback: |2-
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
          File "keras/src/layers/normalization/batch_normalization.py", line 372, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 451, in BatchNormalization._moments
            mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))
          File "keras/src/ops/numpy.py", line 1905, in broadcast_to
            return backend.ops.numpy.broadcast_to(x, shape)
          File "keras/src/backend/jax/ops/numpy.py", line 615, in broadcast_to
            return jnp.broadcast_to(x, shape)
          File "jax/_src/numpy/util.py", line 282, in _broadcast_to
            return lax.broadcast_to(arr, shape, sharding)
        ValueError: Incompatible types for broadcasting: input type=bool[4,1] and requested type=bool[2,3]
    numpy:
      type: ValueError
      message: "operands could not be broadcast together with remapped shapes [original->remapped]: (4,1)
        \ and requested shape (2,3)"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 1064, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 65, function: Operation.__call__, code: "return self._dispatch_call(*args,
          **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 91, function: Operation._dispatch_call, code: "return
          call_fn(*args, **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 372, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 451, function: BatchNormalization._moments,
        code: "mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))"}
      - {file: keras/src/ops/numpy.py, line: 1905, function: broadcast_to, code: "return backend.ops.numpy.broadcast_to(x,
          shape)"}
      - {file: keras/src/backend/numpy/ops/numpy.py, line: 437, function: broadcast_to, code: "return
          np.broadcast_to(x, shape)"}
      deliberate: false
      traceback: |2-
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
          File "keras/src/layers/normalization/batch_normalization.py", line 372, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 451, in BatchNormalization._moments
            mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))
          File "keras/src/ops/numpy.py", line 1905, in broadcast_to
            return backend.ops.numpy.broadcast_to(x, shape)
          File "keras/src/backend/numpy/ops/numpy.py", line 437, in broadcast_to
            return np.broadcast_to(x, shape)
          File "numpy/lib/_stride_tricks_impl.py", line 382, in _broadcast_to
            it = np.nditer(
        ValueError: operands could not be broadcast together with remapped shapes [original->remapped]: (4,1)  and requested shape (2,3)
batchnorm-mask-bloated:
- case:
    format: 1
    target: keras.layers.BatchNormalization
    init:
      axis: -1
      momentum: 0.7
      epsilon: 0.002
      center: false
      scale: true
      gamma_initializer: random_normal
      moving_variance_initializer: ones
      beta_regularizer: l2
    call:
      inputs: {tensor: [6, 7, 5, 9]}
      mask: {tensor: [6, 11, 5], dtype: bool}
      training: true
  kind: leak
  symptom: error
  label:
    validity: invalid
    rule: "mask: shape"
  site: {file: keras/src/layers/normalization/batch_normalization.py, line: 342, function: BatchNormalization.call,
    code: ""}
  errors:
    torch:
      type: RuntimeError
      message: "The expanded size of the tensor (7) must match the existing size (11) at non-singleton
        dimension 1.  Target sizes: [6, 7, 5, 9].  Tensor sizes: [6, 11, 5, 1]"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 1064, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/backend/torch/layer.py, line: 41, function: TorchLayer.forward, code: "return
          Operation.__call__(self, *args, **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 65, function: Operation.__call__, code: "return self._dispatch_call(*args,
          **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 91, function: Operation._dispatch_call, code: "return
          call_fn(*args, **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 372, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 451, function: BatchNormalization._moments,
        code: "mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))"}
      - {file: keras/src/ops/numpy.py, line: 1905, function: broadcast_to, code: "return backend.ops.numpy.broadcast_to(x,
          shape)"}
      - {file: keras/src/backend/torch/ops/numpy.py, line: 740, function: broadcast_to, code: "return
          torch.broadcast_to(x, shape)"}
      deliberate: false
      traceback: |2-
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
          File "keras/src/layers/normalization/batch_normalization.py", line 372, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 451, in BatchNormalization._moments
            mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))
          File "keras/src/ops/numpy.py", line 1905, in broadcast_to
            return backend.ops.numpy.broadcast_to(x, shape)
          File "keras/src/backend/torch/ops/numpy.py", line 740, in broadcast_to
            return torch.broadcast_to(x, shape)
        RuntimeError: The expanded size of the tensor (7) must match the existing size (11) at non-singleton dimension 1.  Target sizes: [6, 7, 5, 9].  Tensor sizes: [6, 11, 5, 1]
    tensorflow:
      type: InvalidArgumentError
      message: "{{function_node __wrapped__BroadcastTo_device_/job:localhost/replica:0/task:0/device:CPU:0}}
        Incompatible shapes: [6,11,5,1] vs. [6,7,5,9] [Op:BroadcastTo]"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 1064, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 65, function: Operation.__call__, code: "return self._dispatch_call(*args,
          **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 91, function: Operation._dispatch_call, code: "return
          call_fn(*args, **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 372, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 451, function: BatchNormalization._moments,
        code: "mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))"}
      - {file: keras/src/ops/numpy.py, line: 1905, function: broadcast_to, code: "return backend.ops.numpy.broadcast_to(x,
          shape)"}
      - {file: keras/src/backend/tensorflow/ops/numpy.py, line: 1189, function: broadcast_to, code: "return
          tf.broadcast_to(x, shape)"}
      deliberate: false
      traceback: |2-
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
          File "keras/src/layers/normalization/batch_normalization.py", line 372, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 451, in BatchNormalization._moments
            mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))
          File "keras/src/ops/numpy.py", line 1905, in broadcast_to
            return backend.ops.numpy.broadcast_to(x, shape)
          File "keras/src/backend/tensorflow/ops/numpy.py", line 1189, in broadcast_to
            return tf.broadcast_to(x, shape)
          File "tensorflow/python/eager/execute.py", line 53, in quick_execute
            tensors = pywrap_tfe.TFE_Py_Execute(ctx._handle, device_name, op_name,
        InvalidArgumentError: {{function_node __wrapped__BroadcastTo_device_/job:localhost/replica:0/task:0/device:CPU:0}} Incompatible shapes: [6,11,5,1] vs. [6,7,5,9] [Op:BroadcastTo]
    jax:
      type: ValueError
      message: "Incompatible types for broadcasting: input type=bool[6,11,5,1] and requested type=bool[6,7,5,9]"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 1064, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 65, function: Operation.__call__, code: "return self._dispatch_call(*args,
          **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 91, function: Operation._dispatch_call, code: "return
          call_fn(*args, **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 372, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 451, function: BatchNormalization._moments,
        code: "mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))"}
      - {file: keras/src/ops/numpy.py, line: 1905, function: broadcast_to, code: "return backend.ops.numpy.broadcast_to(x,
          shape)"}
      - {file: keras/src/backend/jax/ops/numpy.py, line: 615, function: broadcast_to, code: "return jnp.broadcast_to(x,
          shape)"}
      deliberate: false
      traceback: |2-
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
          File "keras/src/layers/normalization/batch_normalization.py", line 372, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 451, in BatchNormalization._moments
            mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))
          File "keras/src/ops/numpy.py", line 1905, in broadcast_to
            return backend.ops.numpy.broadcast_to(x, shape)
          File "keras/src/backend/jax/ops/numpy.py", line 615, in broadcast_to
            return jnp.broadcast_to(x, shape)
          File "jax/_src/numpy/util.py", line 282, in _broadcast_to
            return lax.broadcast_to(arr, shape, sharding)
        ValueError: Incompatible types for broadcasting: input type=bool[6,11,5,1] and requested type=bool[6,7,5,9]
    numpy:
      type: ValueError
      message: "operands could not be broadcast together with remapped shapes [original->remapped]: (6,11,5,1)
        \ and requested shape (6,7,5,9)"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 1064, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 65, function: Operation.__call__, code: "return self._dispatch_call(*args,
          **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 91, function: Operation._dispatch_call, code: "return
          call_fn(*args, **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 372, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 451, function: BatchNormalization._moments,
        code: "mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))"}
      - {file: keras/src/ops/numpy.py, line: 1905, function: broadcast_to, code: "return backend.ops.numpy.broadcast_to(x,
          shape)"}
      - {file: keras/src/backend/numpy/ops/numpy.py, line: 437, function: broadcast_to, code: "return
          np.broadcast_to(x, shape)"}
      deliberate: false
      traceback: |2-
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
          File "keras/src/layers/normalization/batch_normalization.py", line 372, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 451, in BatchNormalization._moments
            mask_broadcasted = ops.broadcast_to(mask_broadcasted, ops.shape(inputs))
          File "keras/src/ops/numpy.py", line 1905, in broadcast_to
            return backend.ops.numpy.broadcast_to(x, shape)
          File "keras/src/backend/numpy/ops/numpy.py", line 437, in broadcast_to
            return np.broadcast_to(x, shape)
          File "numpy/lib/_stride_tricks_impl.py", line 382, in _broadcast_to
            it = np.nditer(
        ValueError: operands could not be broadcast together with remapped shapes [original->remapped]: (6,11,5,1)  and requested shape (6,7,5,9)
conv-transpose-dilation:
- case:
    format: 1
    target: keras.layers.Conv1DTranspose
    init:
      filters: 1
      kernel_size: 2
      dilation_rate: 3
    call:
      inputs: {tensor: [1, 4, 1]}
  kind: backend-error
  symptom: error
  label:
    validity: valid
    rule: ""
  site: {file: keras/src/layers/convolutional/base_conv_transpose.py, line: 215, function: BaseConvTranspose.call,
    code: ""}
  errors:
    tensorflow:
      type: InvalidArgumentError
      message: "{{function_node __wrapped__Conv2DBackpropInput_device_/job:localhost/replica:0/task:0/device:CPU:0}}
        Current CPU implementations do not yet support dilation rates larger than 1. [Op:Conv2DBackpropInput]
        name:"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 1064, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 65, function: Operation.__call__, code: "return self._dispatch_call(*args,
          **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 91, function: Operation._dispatch_call, code: "return
          call_fn(*args, **kwargs)"}
      - {file: keras/src/layers/convolutional/base_conv_transpose.py, line: 216, function: BaseConvTranspose.call,
        code: "outputs = ops.conv_transpose("}
      - {file: keras/src/ops/nn.py, line: 1843, function: conv_transpose, code: "return backend.ops.nn.conv_transpose("}
      - {file: keras/src/backend/tensorflow/ops/nn.py, line: 1311, function: conv_transpose, code: "return
          tf.nn.conv_transpose("}
      deliberate: false
      traceback: |2-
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
          File "keras/src/layers/convolutional/base_conv_transpose.py", line 216, in BaseConvTranspose.call
            outputs = ops.conv_transpose(
          File "keras/src/ops/nn.py", line 1843, in conv_transpose
            return backend.ops.nn.conv_transpose(
          File "keras/src/backend/tensorflow/ops/nn.py", line 1311, in conv_transpose
            return tf.nn.conv_transpose(
          File "tensorflow/python/framework/ops.py", line 6084, in raise_from_not_ok_status
            raise core._status_to_exception(e) from None  # pylint: disable=protected-access
        InvalidArgumentError: {{function_node __wrapped__Conv2DBackpropInput_device_/job:localhost/replica:0/task:0/device:CPU:0}} Current CPU implementations do not yet support dilation rates larger than 1. [Op:Conv2DBackpropInput] name:
imag-of-real:
- case:
    format: 1
    target: keras.ops.imag
    call:
      x: {tensor: [2]}
  kind: backend-error
  symptom: error
  label:
    validity: valid
    rule: ""
  site: {file: keras/src/ops/numpy.py, line: 4280, function: imag, code: ""}
  errors:
    torch:
      type: RuntimeError
      message: imag is not implemented for tensors with non-complex dtypes.
      stage: call
      frames:
      - {file: keras/src/ops/numpy.py, line: 4292, function: imag, code: "return backend.ops.numpy.imag(x)"}
      - {file: keras/src/backend/torch/ops/numpy.py, line: 1161, function: imag, code: "return torch.imag(x)"}
      deliberate: false
      traceback: |2-
          File "keras/src/ops/numpy.py", line 4292, in imag
            return backend.ops.numpy.imag(x)
          File "keras/src/backend/torch/ops/numpy.py", line 1161, in imag
            return torch.imag(x)
        RuntimeError: imag is not implemented for tensors with non-complex dtypes.
kron-rank-3:
- case:
    format: 1
    target: keras.ops.kron
    call:
      x1: {tensor: [2, 2, 2]}
      x2: {tensor: [2, 2, 2]}
  kind: backend-error
  symptom: error
  label:
    validity: valid
    rule: ""
  site: {file: keras/src/ops/numpy.py, line: 4567, function: kron, code: ""}
  errors:
    tensorflow:
      type: UnimplementedError
      message: "{{function_node __wrapped__Mul_device_/job:localhost/replica:0/task:0/device:CPU:0}} Broadcast
        between [2,1,2,1,2,1] and [1,2,1,2,1,2] is not supported yet. [Op:Mul] name:"
      stage: call
      frames:
      - {file: keras/src/ops/numpy.py, line: 4584, function: kron, code: "return backend.ops.numpy.kron(x1,
          x2)"}
      - {file: keras/src/backend/tensorflow/ops/numpy.py, line: 1928, function: kron, code: "out = tf.multiply(x1_reshaped,
          x2_reshaped)"}
      deliberate: false
      traceback: |2-
          File "keras/src/ops/numpy.py", line 4584, in kron
            return backend.ops.numpy.kron(x1, x2)
          File "keras/src/backend/tensorflow/ops/numpy.py", line 1928, in kron
            out = tf.multiply(x1_reshaped, x2_reshaped)
          File "tensorflow/python/framework/ops.py", line 6084, in raise_from_not_ok_status
            raise core._status_to_exception(e) from None  # pylint: disable=protected-access
        UnimplementedError: {{function_node __wrapped__Mul_device_/job:localhost/replica:0/task:0/device:CPU:0}} Broadcast between [2,1,2,1,2,1] and [1,2,1,2,1,2] is not supported yet. [Op:Mul] name:
conv-2d-transpose-dilation:
- case:
    format: 1
    target: keras.layers.Conv2DTranspose
    init:
      filters: 3
      kernel_size: 3
      dilation_rate: 2
    call:
      inputs: {tensor: [2, 5, 6, 2]}
  kind: backend-error
  symptom: error
  label:
    validity: valid
    rule: ""
  site: {file: keras/src/layers/convolutional/base_conv_transpose.py, line: 215, function: BaseConvTranspose.call,
    code: ""}
  errors:
    tensorflow:
      type: InvalidArgumentError
      message: "{{function_node __wrapped__Conv2DBackpropInput_device_/job:localhost/replica:0/task:0/device:CPU:0}}
        Current CPU implementations do not yet support dilation rates larger than 1. [Op:Conv2DBackpropInput]"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 1064, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 115, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 65, function: Operation.__call__, code: "return self._dispatch_call(*args,
          **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 91, function: Operation._dispatch_call, code: "return
          call_fn(*args, **kwargs)"}
      - {file: keras/src/layers/convolutional/base_conv_transpose.py, line: 216, function: BaseConvTranspose.call,
        code: "outputs = ops.conv_transpose("}
      - {file: keras/src/ops/nn.py, line: 1843, function: conv_transpose, code: "return backend.ops.nn.conv_transpose("}
      - {file: keras/src/backend/tensorflow/ops/nn.py, line: 1311, function: conv_transpose, code: "return
          tf.nn.conv_transpose("}
      deliberate: false
      traceback: |2-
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
          File "keras/src/layers/convolutional/base_conv_transpose.py", line 216, in BaseConvTranspose.call
            outputs = ops.conv_transpose(
          File "keras/src/ops/nn.py", line 1843, in conv_transpose
            return backend.ops.nn.conv_transpose(
          File "keras/src/backend/tensorflow/ops/nn.py", line 1311, in conv_transpose
            return tf.nn.conv_transpose(
          File "tensorflow/python/eager/execute.py", line 53, in quick_execute
            tensors = pywrap_tfe.TFE_Py_Execute(ctx._handle, device_name, op_name,
        InvalidArgumentError: {{function_node __wrapped__Conv2DBackpropInput_device_/job:localhost/replica:0/task:0/device:CPU:0}} Current CPU implementations do not yet support dilation rates larger than 1. [Op:Conv2DBackpropInput]
