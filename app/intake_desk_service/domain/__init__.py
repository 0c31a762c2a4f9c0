"""Values and rules. No I/O."""
