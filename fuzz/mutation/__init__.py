"""Makes new cases from old ones."""
