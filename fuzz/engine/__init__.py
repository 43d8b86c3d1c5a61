"""The one loop of small jobs: probe, check, minimize, confirm and file."""
