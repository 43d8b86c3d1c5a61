"""What may be called: one file of declarations a family, and the registry that joins them."""
