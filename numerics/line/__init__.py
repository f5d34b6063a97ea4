"""Learning a line in the plane, with the theory of Tishby, Levin and Solla (1989)."""
