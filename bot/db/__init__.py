"""The two database drivers. Each query is written once, with ?1 placeholders, and runs on both."""
