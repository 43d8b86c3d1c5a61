"""Runs scripts in disposable processes, forked from a warm server for each backend."""
