"""Fits learned measures."""
