"""Stage 2: the amounts, times, comparisons and names in tokens."""
