"""The tab Noise and priors."""

from app.topics.noise_and_priors import (
    assuming_the_wrong_noise,
    label_noise,
    line_prior,
    weight_prior,
    what_noise_costs,
)

# The scenes appear in this order.
TOPICS = (
    label_noise.TOPIC,
    assuming_the_wrong_noise.TOPIC,
    weight_prior.TOPIC,
    line_prior.TOPIC,
    what_noise_costs.TOPIC,
)
