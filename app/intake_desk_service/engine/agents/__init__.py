"""The one agent loop, and the supervisor and specialists that take turns in it."""
