"""Models, and what is done with them."""
