"""The shared vocabulary: programs and failures, their YAML and Python forms, and the store."""
