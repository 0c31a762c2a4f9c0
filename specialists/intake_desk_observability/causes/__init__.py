"""From what differs between a window and the normal, to the services that may be to blame."""
