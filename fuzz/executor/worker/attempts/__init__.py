"""Runs tries of a user's script, each in a fork that can change none of the user's files."""
