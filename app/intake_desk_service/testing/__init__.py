"""The pytest plugin for specialist authors. Its fixtures are public, by name."""
