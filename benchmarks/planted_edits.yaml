# One-line edits of Keras 3.16.0, for benchmarks.planted. `file` is below keras/src.
faults:
  - name: BatchNormalization's moving variance keeps the wrong share
    file: layers/normalization/batch_normalization.py
    old: "+ variance * (1.0 - self.momentum)"
    new: "+ variance * self.momentum"
  - name: GaussianDropout's noise is too weak
    file: layers/regularization/gaussian_dropout.py
    old: "math.sqrt(self.rate / (1.0 - self.rate))"
    new: "math.sqrt(self.rate / (1.0 + self.rate))"
  - name: torch's trace ignores a negative offset's sign
    file: backend/torch/ops/numpy.py
    old: "        torch.diagonal(x, offset, axis1, axis2),\n        dim=-1,"
    new: "        torch.diagonal(x, abs(offset), axis1, axis2),\n        dim=-1,"
  - name: torch's hard_shrink ignores its threshold
    file: backend/torch/ops/nn.py
    old: "tnn.hardshrink(x, lambd=threshold)"
    new: "tnn.hardshrink(x)"
  - name: label smoothing counts the classes on the last axis
    file: losses/losses.py
    old: "num_classes = ops.cast(ops.shape(y_pred)[axis], y_pred.dtype)\n        y_true = y_true * (1.0 - label_smoothing) + (\n            label_smoothing / num_classes\n        )\n\n    return ops.categorical_crossentropy("
    new: "num_classes = ops.cast(ops.shape(y_pred)[-1], y_pred.dtype)\n        y_true = y_true * (1.0 - label_smoothing) + (\n            label_smoothing / num_classes\n        )\n\n    return ops.categorical_crossentropy("
  - name: Ftrl doubles beta
    file: optimizers/ftrl.py
    old: "self.beta / (2.0 * lr)"
    new: "self.beta / lr"
  - name: an optimizer's moving average starts from zero
    file: optimizers/base_optimizer.py
    old: "backend.ops.cast(not_first_step, var.dtype),"
    new: "backend.ops.cast(True, var.dtype),"
  - name: VarianceScaling reads fan_out as fan_in
    file: initializers/random_initializers.py
    old: "scale /= max(1.0, fan_out)"
    new: "scale /= max(1.0, fan_in)"
  - name: validation_split rounds up
    file: trainers/data_adapters/array_slicing.py
    old: "math.floor(batch_dim * (1.0 - validation_split))"
    new: "math.ceil(batch_dim * (1.0 - validation_split))"
  - name: torch's train_step keeps the last step's gradients
    file: backend/torch/trainer.py
    old: "        model.zero_grad()\n"
    new: "        pass\n"
refactorings:
  - name: Cropping1D measures its end from the start
    file: layers/reshaping/cropping1d.py
    old: "self.cropping[0] : -self.cropping[1], :]"
    new: "self.cropping[0] :, :][:, : -self.cropping[1], :]"
  - name: torch's tril passes its diagonal by position
    file: backend/torch/ops/numpy.py
    old: "torch.tril(x, diagonal=k)\n\n\ndef triu"
    new: "torch.tril(x, k)\n\n\ndef triu"
  - name: huber factors out delta
    file: losses/losses.py
    old: "delta * abs_error - half * ops.square(delta),"
    new: "delta * (abs_error - half * delta),"
  - name: VarianceScaling takes its root in two parts
    file: initializers/random_initializers.py
    old: "limit = math.sqrt(3.0 * scale)"
    new: "limit = math.sqrt(3.0) * math.sqrt(scale)"
  - name: class weights are looked up by item
    file: trainers/data_adapters/data_adapter_utils.py
    old: "class_weight.get(int(y_numpy[i]), 1.0)"
    new: "class_weight.get(y_numpy[i].item(), 1.0)"
