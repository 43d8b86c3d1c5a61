import os
os.environ["KERAS_BACKEND"] = "jax"
os.environ["JAX_PLATFORMS"] = "cpu"
try:
    import keras
except ImportError:
    raise SystemExit(3)  # The backend is not installed.
import numpy as np

x = keras.ops.convert_to_tensor(np.array([[[1]]], "float32"))
y = keras.ops.fold(x, 1, 1, stride=2)
assert tuple(np.shape(y)) == (1, 1, 1, 1), np.shape(y)
