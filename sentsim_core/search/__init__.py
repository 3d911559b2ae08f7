"""Lists: the duplicates in one, and the best matches in another."""
