"""What `kerasfuzz check` does with the user's own layer, loss or metric."""
