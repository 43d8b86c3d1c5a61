"""Starts workers, watches them, and runs scripts in them."""
