"""Says what is new in an execution."""
