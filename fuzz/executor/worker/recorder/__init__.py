"""Notes the Keras calls of a user's own process. It must not change what that process does."""
