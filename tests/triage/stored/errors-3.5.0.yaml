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
    objections: 1
  site: {file: keras/src/layers/normalization/batch_normalization.py, line: 224, function: BatchNormalization.call,
    code: ""}
  errors:
    torch:
      type: RuntimeError
      message: "The size of tensor a (4) must match the size of tensor b (2) at non-singleton dimension
        0"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 901, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/backend/torch/layer.py, line: 38, function: TorchLayer.forward, code: "return
          Operation.__call__(self, *args, **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 54, function: Operation.__call__, code: "return self.call(*args,
          **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 245, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 321, function: BatchNormalization._moments,
        code: "weighted_inputs = mask_weights_broadcasted * inputs"}
      deliberate: false
      traceback: |2-
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 901, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/backend/torch/layer.py", line 38, in TorchLayer.forward
            return Operation.__call__(self, *args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 54, in Operation.__call__
            return self.call(*args, **kwargs)
          File "keras/src/layers/normalization/batch_normalization.py", line 245, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 321, in BatchNormalization._moments
            weighted_inputs = mask_weights_broadcasted * inputs
        RuntimeError: The size of tensor a (4) must match the size of tensor b (2) at non-singleton dimension 0
    tensorflow:
      type: InvalidArgumentError
      message: "{{function_node __wrapped__Mul_device_/job:localhost/replica:0/task:0/device:CPU:0}} Incompatible
        shapes: [4,1] vs. [2,3] [Op:Mul] name:"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 901, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 54, function: Operation.__call__, code: "return self.call(*args,
          **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 245, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 321, function: BatchNormalization._moments,
        code: "weighted_inputs = mask_weights_broadcasted * inputs"}
      deliberate: false
      traceback: |2-
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 901, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 54, in Operation.__call__
            return self.call(*args, **kwargs)
          File "keras/src/layers/normalization/batch_normalization.py", line 245, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 321, in BatchNormalization._moments
            weighted_inputs = mask_weights_broadcasted * inputs
          File "tensorflow/python/framework/ops.py", line 6084, in raise_from_not_ok_status
            raise core._status_to_exception(e) from None  # pylint: disable=protected-access
        InvalidArgumentError: {{function_node __wrapped__Mul_device_/job:localhost/replica:0/task:0/device:CPU:0}} Incompatible shapes: [4,1] vs. [2,3] [Op:Mul] name:
    jax:
      type: TypeError
      message: "mul got incompatible shapes for broadcasting: (4, 1), (2, 3)."
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 901, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 54, function: Operation.__call__, code: "return self.call(*args,
          **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 245, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 321, function: BatchNormalization._moments,
        code: "weighted_inputs = mask_weights_broadcasted * inputs"}
      deliberate: false
      traceback: |2-
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 901, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 54, in Operation.__call__
            return self.call(*args, **kwargs)
          File "keras/src/layers/normalization/batch_normalization.py", line 245, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 321, in BatchNormalization._moments
            weighted_inputs = mask_weights_broadcasted * inputs
          File "jax/_src/numpy/ufuncs.py", line 1281, in multiply
            return lax.mul(x, y) if x.dtype != bool else lax.bitwise_and(x, y)
        TypeError: mul got incompatible shapes for broadcasting: (4, 1), (2, 3).
    numpy:
      type: ValueError
      message: "operands could not be broadcast together with shapes (4,1) (2,3)"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 901, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 54, function: Operation.__call__, code: "return self.call(*args,
          **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 245, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 321, function: BatchNormalization._moments,
        code: "weighted_inputs = mask_weights_broadcasted * inputs"}
      deliberate: false
      traceback: |2-
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 901, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 54, in Operation.__call__
            return self.call(*args, **kwargs)
          File "keras/src/layers/normalization/batch_normalization.py", line 245, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 321, in BatchNormalization._moments
            weighted_inputs = mask_weights_broadcasted * inputs
        ValueError: operands could not be broadcast together with shapes (4,1) (2,3)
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
    objections: 1
  site: {file: keras/src/layers/normalization/batch_normalization.py, line: 224, function: BatchNormalization.call,
    code: ""}
  errors:
    torch:
      type: RuntimeError
      message: "The size of tensor a (11) must match the size of tensor b (7) at non-singleton dimension
        1"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 901, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/backend/torch/layer.py, line: 38, function: TorchLayer.forward, code: "return
          Operation.__call__(self, *args, **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 54, function: Operation.__call__, code: "return self.call(*args,
          **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 245, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 321, function: BatchNormalization._moments,
        code: "weighted_inputs = mask_weights_broadcasted * inputs"}
      deliberate: false
      traceback: |2-
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 901, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/backend/torch/layer.py", line 38, in TorchLayer.forward
            return Operation.__call__(self, *args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 54, in Operation.__call__
            return self.call(*args, **kwargs)
          File "keras/src/layers/normalization/batch_normalization.py", line 245, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 321, in BatchNormalization._moments
            weighted_inputs = mask_weights_broadcasted * inputs
        RuntimeError: The size of tensor a (11) must match the size of tensor b (7) at non-singleton dimension 1
    tensorflow:
      type: InvalidArgumentError
      message: "{{function_node __wrapped__Mul_device_/job:localhost/replica:0/task:0/device:CPU:0}} Incompatible
        shapes: [6,11,5,1] vs. [6,7,5,9] [Op:Mul] name:"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 901, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 54, function: Operation.__call__, code: "return self.call(*args,
          **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 245, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 321, function: BatchNormalization._moments,
        code: "weighted_inputs = mask_weights_broadcasted * inputs"}
      deliberate: false
      traceback: |2-
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 901, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 54, in Operation.__call__
            return self.call(*args, **kwargs)
          File "keras/src/layers/normalization/batch_normalization.py", line 245, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 321, in BatchNormalization._moments
            weighted_inputs = mask_weights_broadcasted * inputs
          File "tensorflow/python/framework/ops.py", line 6084, in raise_from_not_ok_status
            raise core._status_to_exception(e) from None  # pylint: disable=protected-access
        InvalidArgumentError: {{function_node __wrapped__Mul_device_/job:localhost/replica:0/task:0/device:CPU:0}} Incompatible shapes: [6,11,5,1] vs. [6,7,5,9] [Op:Mul] name:
    jax:
      type: TypeError
      message: "mul got incompatible shapes for broadcasting: (6, 11, 5, 1), (6, 7, 5, 9)."
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 901, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 54, function: Operation.__call__, code: "return self.call(*args,
          **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 245, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 321, function: BatchNormalization._moments,
        code: "weighted_inputs = mask_weights_broadcasted * inputs"}
      deliberate: false
      traceback: |2-
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 901, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 54, in Operation.__call__
            return self.call(*args, **kwargs)
          File "keras/src/layers/normalization/batch_normalization.py", line 245, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 321, in BatchNormalization._moments
            weighted_inputs = mask_weights_broadcasted * inputs
          File "jax/_src/numpy/ufuncs.py", line 1281, in multiply
            return lax.mul(x, y) if x.dtype != bool else lax.bitwise_and(x, y)
        TypeError: mul got incompatible shapes for broadcasting: (6, 11, 5, 1), (6, 7, 5, 9).
    numpy:
      type: ValueError
      message: "operands could not be broadcast together with shapes (6,11,5,1) (6,7,5,9)"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 901, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 54, function: Operation.__call__, code: "return self.call(*args,
          **kwargs)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 245, function: BatchNormalization.call,
        code: "mean, variance = self._moments(inputs, mask)"}
      - {file: keras/src/layers/normalization/batch_normalization.py, line: 321, function: BatchNormalization._moments,
        code: "weighted_inputs = mask_weights_broadcasted * inputs"}
      deliberate: false
      traceback: |2-
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 901, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 54, in Operation.__call__
            return self.call(*args, **kwargs)
          File "keras/src/layers/normalization/batch_normalization.py", line 245, in BatchNormalization.call
            mean, variance = self._moments(inputs, mask)
          File "keras/src/layers/normalization/batch_normalization.py", line 321, in BatchNormalization._moments
            weighted_inputs = mask_weights_broadcasted * inputs
        ValueError: operands could not be broadcast together with shapes (6,11,5,1) (6,7,5,9)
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
    objections: 0
  site: {file: keras/src/layers/convolutional/base_conv_transpose.py, line: 191, function: BaseConvTranspose.call,
    code: ""}
  errors:
    tensorflow:
      type: InvalidArgumentError
      message: "{{function_node __wrapped__Conv2DBackpropInput_device_/job:localhost/replica:0/task:0/device:CPU:0}}
        Current CPU implementations do not yet support dilation rates larger than 1. [Op:Conv2DBackpropInput]
        name:"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 901, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 54, function: Operation.__call__, code: "return self.call(*args,
          **kwargs)"}
      - {file: keras/src/layers/convolutional/base_conv_transpose.py, line: 192, function: BaseConvTranspose.call,
        code: "outputs = ops.conv_transpose("}
      - {file: keras/src/ops/nn.py, line: 1238, function: conv_transpose, code: "return backend.nn.conv_transpose("}
      - {file: keras/src/backend/tensorflow/nn.py, line: 415, function: conv_transpose, code: "return
          tf.nn.conv_transpose("}
      deliberate: false
      traceback: |2-
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 901, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 54, in Operation.__call__
            return self.call(*args, **kwargs)
          File "keras/src/layers/convolutional/base_conv_transpose.py", line 192, in BaseConvTranspose.call
            outputs = ops.conv_transpose(
          File "keras/src/ops/nn.py", line 1238, in conv_transpose
            return backend.nn.conv_transpose(
          File "keras/src/backend/tensorflow/nn.py", line 415, in conv_transpose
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
    objections: 0
  site: {file: keras/src/ops/numpy.py, line: 2788, function: imag, code: ""}
  errors:
    torch:
      type: RuntimeError
      message: imag is not implemented for tensors with non-complex dtypes.
      stage: call
      frames:
      - {file: keras/src/ops/numpy.py, line: 2800, function: imag, code: "return backend.numpy.imag(x)"}
      - {file: keras/src/backend/torch/numpy.py, line: 698, function: imag, code: "return torch.imag(x)"}
      deliberate: false
      traceback: |2-
          File "keras/src/ops/numpy.py", line 2800, in imag
            return backend.numpy.imag(x)
          File "keras/src/backend/torch/numpy.py", line 698, in imag
            return torch.imag(x)
        RuntimeError: imag is not implemented for tensors with non-complex dtypes.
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
    objections: 0
  site: {file: keras/src/layers/convolutional/base_conv_transpose.py, line: 191, function: BaseConvTranspose.call,
    code: ""}
  errors:
    tensorflow:
      type: InvalidArgumentError
      message: "{{function_node __wrapped__Conv2DBackpropInput_device_/job:localhost/replica:0/task:0/device:CPU:0}}
        Current CPU implementations do not yet support dilation rates larger than 1. [Op:Conv2DBackpropInput]"
      stage: call
      frames:
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/layers/layer.py, line: 901, function: Layer.__call__, code: "outputs = super().__call__(*args,
          **kwargs)"}
      - {file: keras/src/utils/traceback_utils.py, line: 113, function: "filter_traceback.<locals>.error_handler",
        code: "return fn(*args, **kwargs)"}
      - {file: keras/src/ops/operation.py, line: 54, function: Operation.__call__, code: "return self.call(*args,
          **kwargs)"}
      - {file: keras/src/layers/convolutional/base_conv_transpose.py, line: 192, function: BaseConvTranspose.call,
        code: "outputs = ops.conv_transpose("}
      - {file: keras/src/ops/nn.py, line: 1238, function: conv_transpose, code: "return backend.nn.conv_transpose("}
      - {file: keras/src/backend/tensorflow/nn.py, line: 415, function: conv_transpose, code: "return
          tf.nn.conv_transpose("}
      deliberate: false
      traceback: |2-
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/layers/layer.py", line 901, in Layer.__call__
            outputs = super().__call__(*args, **kwargs)
          File "keras/src/utils/traceback_utils.py", line 113, in filter_traceback.<locals>.error_handler
            return fn(*args, **kwargs)
          File "keras/src/ops/operation.py", line 54, in Operation.__call__
            return self.call(*args, **kwargs)
          File "keras/src/layers/convolutional/base_conv_transpose.py", line 192, in BaseConvTranspose.call
            outputs = ops.conv_transpose(
          File "keras/src/ops/nn.py", line 1238, in conv_transpose
            return backend.nn.conv_transpose(
          File "keras/src/backend/tensorflow/nn.py", line 415, in conv_transpose
            return tf.nn.conv_transpose(
          File "tensorflow/python/eager/execute.py", line 53, in quick_execute
            tensors = pywrap_tfe.TFE_Py_Execute(ctx._handle, device_name, op_name,
        InvalidArgumentError: {{function_node __wrapped__Conv2DBackpropInput_device_/job:localhost/replica:0/task:0/device:CPU:0}} Current CPU implementations do not yet support dilation rates larger than 1. [Op:Conv2DBackpropInput]
