"""Curved borders: perceptrons on polynomial inputs, sampled by sequential Monte Carlo."""
