"""Tournaments as plain values: entrants, pairing, results and standings."""
