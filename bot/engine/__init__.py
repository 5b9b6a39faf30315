"""The rules of 2048, as pure functions over immutable values."""
