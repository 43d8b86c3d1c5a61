import os
os.environ["KERAS_BACKEND"] = "torch"
os.environ["KERAS_TORCH_DEVICE"] = "cpu"
try:
    import keras
except ImportError:
    raise SystemExit(3)  # The backend is not installed.
import numpy as np

y = keras.ops.tri(1, M=0)
expected = np.tri(1, M=0)
assert tuple(np.shape(y)) == tuple(np.shape(expected)), np.shape(y)
