"""Scoring one pair with its evidence, or many with a cache."""
