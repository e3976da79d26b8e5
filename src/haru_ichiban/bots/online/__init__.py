"""A bot that plays people on a server, through its public routes."""
