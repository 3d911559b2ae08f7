"""Texts of several sentences: their claims, what supports each, and the parts that they form."""
