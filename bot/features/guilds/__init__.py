"""What the bot does for a server unasked."""
