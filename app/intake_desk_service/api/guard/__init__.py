"""What every call passes before any route: who is calling, from where, and how much."""
