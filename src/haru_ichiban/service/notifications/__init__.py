"""Tells players who are away that something waits for them. Only a server does this."""
