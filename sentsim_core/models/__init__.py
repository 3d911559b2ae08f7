"""The neural models, behind small protocols."""
