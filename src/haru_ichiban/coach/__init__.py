"""Advice and reviews, from what a seat could know and never from hindsight."""
