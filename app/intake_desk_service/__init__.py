"""The service. Private: programs rely on its HTTP API, its commands and the `intake_desk` package."""
