"""Treasury's tools. Each module lists its own in `TOOLS`."""
