"""Comparing what a bank says of an account with what the books say."""
