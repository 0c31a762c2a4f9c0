"""Paying: what is checked first, what is remembered of each payment, and the file for the bank."""
