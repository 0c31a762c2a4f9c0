"""Questions about telemetry, as plain functions from it to a result."""
