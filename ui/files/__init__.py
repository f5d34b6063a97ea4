"""Opening, saving, importing and exporting, and recovering work after a crash."""
