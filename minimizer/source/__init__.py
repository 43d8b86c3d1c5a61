"""Given a Python script and a predicate, returns the simplest script that satisfies it."""
