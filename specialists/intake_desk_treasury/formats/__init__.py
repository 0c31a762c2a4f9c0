"""Bank statement formats. `reader.read` takes any of them."""
