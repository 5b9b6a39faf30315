"""Cards, buttons and replies, for any feature."""
