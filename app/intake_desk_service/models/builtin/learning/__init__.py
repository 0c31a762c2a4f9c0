"""Training the classifier on the specialists' phrases."""
