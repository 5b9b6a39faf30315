"""2048 for Discord. docs/architecture.md says where everything is."""
