"""The controls beside the plots. Each is made from the declaration of its setting."""
