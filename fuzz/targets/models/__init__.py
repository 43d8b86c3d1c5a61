"""Models, and what is done with them."""

import importlib
import pkgutil

# `MODEL_METHODS` is whole only once every file here has run.
for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    importlib.import_module(_module.name)
