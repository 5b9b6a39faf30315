"""The web board: a second front end on the same core, played by key and by swipe."""
