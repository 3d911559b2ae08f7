"""Lessons, and the measures' blind spots."""
