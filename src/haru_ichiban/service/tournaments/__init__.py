"""Running a tournament on a server."""
