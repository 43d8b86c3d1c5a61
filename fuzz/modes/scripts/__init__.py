"""A user's failing script: run it everywhere, weigh the evidence, reduce it, and report it."""
