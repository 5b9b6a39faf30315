"""The reasons that the services refuse with, one file a feature."""
