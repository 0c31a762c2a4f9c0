"""Results in words, in English and Spanish."""
