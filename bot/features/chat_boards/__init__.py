"""Where each game was last shown in chat."""
