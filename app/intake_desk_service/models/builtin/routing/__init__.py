"""Stage 3: the requests in a message, and how likely each tool is for each."""
