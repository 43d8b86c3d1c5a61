"""What each command does: it picks targets, sides and oracles, and starts the engine."""
