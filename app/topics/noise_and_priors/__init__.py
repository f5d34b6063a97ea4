"""The tab Noise and priors."""
