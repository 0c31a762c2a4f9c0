"""The books that `pay` moves money in: the built-in ones, or a company's own."""
