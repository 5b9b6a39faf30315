"""A server's calendar of events and game nights, and the role that is pinged for them."""
