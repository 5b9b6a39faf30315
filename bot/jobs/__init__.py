"""Work that no click waits for."""
