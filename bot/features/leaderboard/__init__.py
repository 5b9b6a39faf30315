"""A server's rankings, and moderating them."""
