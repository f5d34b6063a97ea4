"""The tab Line learner."""
