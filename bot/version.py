"""The release. It is written here, as a bot that is run from its files has no metadata."""

VERSION = "2.0.0"
