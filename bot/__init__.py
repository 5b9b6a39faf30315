"""2048 for Discord. The commands and settings are the public surface; these modules are not."""
