"""Units to scores."""
