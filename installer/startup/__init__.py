"""What runs before the lab does. No library may be installed yet, so it needs only Python."""
