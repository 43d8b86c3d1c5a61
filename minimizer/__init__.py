"""Returns the simplest program that satisfies a predicate. It runs nothing itself."""
