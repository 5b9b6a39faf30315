"""2048 for Discord. docs/architecture.md has the rooms, and what in them never changes."""
