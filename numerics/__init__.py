"""Arrays in, arrays out: no state, no files and no text for users."""
