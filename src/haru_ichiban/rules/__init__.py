"""The rules, written to be read: immutable values and the standard library only."""
