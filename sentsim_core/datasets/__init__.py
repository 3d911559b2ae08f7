"""Pairs with labels: the benchmark catalogue, and users' files."""
