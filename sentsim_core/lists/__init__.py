"""Duplicates in one list of texts, and best matches in another."""
