"""Measurements of kerasfuzz itself. Each module is a command: see docs/benchmarks.md."""
