"""Points and tables: reading them, and choosing from them."""
