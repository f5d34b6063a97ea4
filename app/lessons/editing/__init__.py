"""A lesson while it is being written, and what the editor tells its author."""
