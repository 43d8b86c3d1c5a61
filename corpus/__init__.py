"""The shared vocabulary: cases and failures, their YAML and Python forms, and the store."""
