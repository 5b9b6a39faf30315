"""All SQL. Each query is written once, with ?1 placeholders, and runs on both databases."""
