"""The tab Y-density."""
