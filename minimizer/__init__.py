"""Returns the simplest case that satisfies a predicate. It runs nothing itself."""
