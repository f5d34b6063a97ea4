"""A noisy perceptron in N dimensions, after Opper and Haussler (1991)."""
