"""Vectors for sentences, for their pieces, and for single words."""
