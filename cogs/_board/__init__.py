"""The board's message, for any mode."""
