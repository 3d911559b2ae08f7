"""Fetches and verifies language data and models."""
