"""Scores one pair with its evidence, or a whole data set with a cache."""
