"""Environments for research: PettingZoo, OpenSpiel, and thousands of games a call."""
