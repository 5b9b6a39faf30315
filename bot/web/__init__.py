"""The web board: a second front end on the same services, played by key and by swipe."""
