"""A lesson's file and its students' copy: reading, converting and writing them."""
