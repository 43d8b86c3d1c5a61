"""Programs that make a model and do something with it."""
