"""Results in words, in Spanish and English."""
