"""Boards as pictures and text, games as animations, and charts."""
