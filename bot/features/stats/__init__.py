"""A player's record."""
