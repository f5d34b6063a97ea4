"""What topics are made of, and what is done with any of them: showing, running and drawing it."""
