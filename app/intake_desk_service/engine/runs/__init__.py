"""What every step of a run shares: its journal, its branches and its spending."""
