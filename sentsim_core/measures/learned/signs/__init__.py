"""Signs that two sentences differ, found with no model. Stored models have them as features."""
