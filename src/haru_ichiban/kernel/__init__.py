"""The rules again, on bitboards and compiled by Numba, and the search that runs on them."""
