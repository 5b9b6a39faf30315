"""A server's events."""
