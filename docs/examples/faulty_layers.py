"""Six layers with a fault planted on purpose, each after a correct one. See docs/check.md."""

import keras
import numpy as np
from keras import ops


class Gate(keras.layers.Layer):
    def __init__(self, units, sharpness=1.0, **kwargs):
        super().__init__(**kwargs)
        self.units, self.sharpness = units, sharpness

    def build(self, input_shape):
        self.kernel = self.add_weight(shape=(input_shape[-1], self.units))

    def call(self, x):
        return ops.sigmoid(self.sharpness * ops.matmul(x, self.kernel))

    def get_config(self):
        return super().get_config() | {"units": self.units, "sharpness": self.sharpness}


class ForgetfulGate(Gate):
    def get_config(self):  # Fault: `sharpness` is lost.
        return keras.layers.Layer.get_config(self) | {"units": self.units}


class EveryOther(keras.layers.Layer):
    def call(self, x):
        return x[:, ::2]

    def compute_output_shape(self, shape):
        return (shape[0], (shape[1] + 1) // 2, *shape[2:])


class EvenEveryOther(EveryOther):
    def compute_output_shape(self, shape):  # Fault: one short for an odd length.
        return (shape[0], shape[1] // 2, *shape[2:])


class Flat(keras.layers.Layer):
    def call(self, x):
        return ops.reshape(x, (-1, x.shape[1] * x.shape[2]))


class FixedBatchFlat(keras.layers.Layer):
    def call(self, x):
        return ops.reshape(x, (2, x.shape[1] * x.shape[2]))  # Fault: the batch is always 2.


class Bucket(keras.layers.Layer):
    def call(self, x):
        return ops.cast(ops.greater(x, 0.5), "int32")

    def compute_output_spec(self, x):
        return keras.KerasTensor(x.shape, "int32")


class NumpyBucket(Bucket):
    def call(self, x):
        return ops.cast(np.greater(ops.convert_to_numpy(x), 0.5), "int32")  # Fault: no trace.


class Length(keras.layers.Layer):
    def call(self, x):
        return ops.sqrt(ops.sum(ops.square(x), axis=-1) + 1e-3)


class BareLength(keras.layers.Layer):
    def call(self, x):
        return ops.sqrt(ops.sum(ops.square(x), axis=-1))  # Fault: the gradient at 0 is NaN.


class Squash(keras.layers.Layer):
    def call(self, x):
        return ops.tanh(x)

    def compute_mask(self, x, mask=None):
        return mask


class MaskDroppingSquash(Squash):
    def compute_mask(self, x, mask=None):  # Fault: later layers compute on the padding.
        return None
