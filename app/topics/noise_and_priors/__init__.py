"""The tab Noise and priors."""

from app.topics.noise_and_priors import all_three, label_noise, line_prior, weight_prior

# The scenes appear in this order.
TOPICS = (all_three.TOPIC, label_noise.TOPIC, weight_prior.TOPIC, line_prior.TOPIC)
