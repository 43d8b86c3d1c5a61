"""Finds failures: declarations, mutation, workers, oracles, campaigns and the command line."""
