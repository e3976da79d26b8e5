"""Games, players and tokens in a database. It stores what it is given, and knows no rules."""
