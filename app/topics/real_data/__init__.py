"""The tab Real data."""
