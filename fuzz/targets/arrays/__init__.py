"""What makes or maps one array outside `keras.ops`: random numbers, weights and utilities."""
