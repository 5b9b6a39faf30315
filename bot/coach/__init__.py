"""Choosing and grading moves. The coach sees boards, never a seed."""
