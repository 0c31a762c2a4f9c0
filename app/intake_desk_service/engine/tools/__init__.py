"""A tool call: checked, prepared, approved and run at most once."""
