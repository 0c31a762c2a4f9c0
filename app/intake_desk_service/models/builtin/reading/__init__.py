"""Stage 4: one request read as one tool's call, with every word accounted for."""
