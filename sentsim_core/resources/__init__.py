"""Finds, fetches and verifies files. The only code that knows where they live."""
