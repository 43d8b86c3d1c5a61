"""Runs a user's Python under the recorder, and makes cases of what it noted."""
