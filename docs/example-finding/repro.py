import os
os.environ["KERAS_BACKEND"] = "torch"
try:
    import keras
except ImportError:
    raise SystemExit(3)  # The backend is not installed.
import numpy as np

x = keras.ops.convert_to_tensor(np.ones((1, 1, 2), "float32"))
y = keras.ops.count_nonzero(x, axis=0)
assert tuple(y.shape) == (1, 2), y.shape
