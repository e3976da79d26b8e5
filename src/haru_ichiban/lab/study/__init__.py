"""The strategy study. `docs/strategy.md` has the method."""
