"""Replays a corpus to learn what it covers: lines and branches to report, edges to prune by."""
