"""Bytes to a table, the roles of its columns, and exports. It knows nothing of similarity."""
