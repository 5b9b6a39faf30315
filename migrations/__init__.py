"""Numbered, forward-only SQL: one folder for each database, giving the same schema."""
