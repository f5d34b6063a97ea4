"""A network with one hidden layer, for points in the unit square."""
