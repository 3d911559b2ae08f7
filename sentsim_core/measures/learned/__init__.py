"""Additive models over features that a person can read."""
