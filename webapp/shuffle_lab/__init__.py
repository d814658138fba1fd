"""Exact and sampled statistics of three shuffles. Internal."""
