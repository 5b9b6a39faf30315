"""Reviews, replays and puzzles."""
