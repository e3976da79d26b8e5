"""Who may do what now: seats, decisions, races, take-backs. No I/O, and no clock."""
