"""What backends and drivers say when the trouble is the machine's state, whatever the class."""

import re

OUT_OF_MEMORY = re.compile(
    r"bad_alloc|(cannot|can't|unable to) allocate"  # C++, torch and NumPy, on the CPU
    r"|out.of.memory|_STATUS_ALLOC_FAILED"  # CUDA and MPS; cuBLAS, cuDNN and their kin
    r"|Invalid buffer size: [\d.]+ \w+B"  # MPS, of one tensor that is too large
    r"|RESOURCE_EXHAUSTED|OOM when allocating",  # XLA and TensorFlow
    re.IGNORECASE,
)
# After one of these, CUDA may fail every later call of the process.
BROKEN_DEVICE = re.compile(r"CUDA error|CUDA_ERROR_|device-side assert|_STATUS_EXECUTION_FAILED")
