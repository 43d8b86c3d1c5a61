"""Makes new programs from old ones."""
