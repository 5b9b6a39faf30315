"""Signing in to the web board."""
