"""Measurements. Nothing that serves a game imports this."""
