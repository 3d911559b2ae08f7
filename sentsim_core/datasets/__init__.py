"""Pairs with labels: the benchmark catalogue, users' files, and exports."""
