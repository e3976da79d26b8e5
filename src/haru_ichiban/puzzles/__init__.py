"""Puzzles: what they are, how they are proved, and how they are mined."""
