"""Stage 1: a text as tokens, sentences and classes of words."""
