"""A user's own file with all that they have made of it, and keeping that."""
