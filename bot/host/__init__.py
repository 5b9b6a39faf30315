"""Starting, stopping and looking after the bot: all that its host deals with."""
