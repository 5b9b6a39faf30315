"""The release. It is written here, as a bot that is run from its files has no metadata."""

VERSION = "1.1.0"
